#!lua flags=allow-oom
-- Lets the next caller take the lease. The token stays, for a transaction that has yet to store under it.
-- KEYS: lease
-- ARGV: token, holder
local token, holder = lease(texts(KEYS[1]))
if token == ARGV[1] and holder == ARGV[2] then
  redis.call('SET', KEYS[1], token, 'KEEPTTL')
end
return 1
