#!lua flags=allow-oom
-- KEYS: lease
-- ARGV: token, life
if lease(texts(KEYS[1])) == ARGV[1] then
  return redis.call('PEXPIRE', KEYS[1], ARGV[2])
end
return 0
