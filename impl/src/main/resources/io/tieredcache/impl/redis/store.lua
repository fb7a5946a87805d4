#!lua
-- Writes a loaded value if no eviction has removed the token. A life of 0 removes the older value and writes none.
-- KEYS: entry, lease, [backup]
-- ARGV: token, envelope from its length on, life, backup's life
local shape = ARGV[2]:sub(11, 26)
local value, held, backups = texts(unpack(KEYS))
local own, others, last = envelopes(value, shape)
if lease(held) ~= ARGV[1] then
  -- This very call may have been sent twice.
  return own and own:sub(31, 100) == ARGV[2]:sub(1, 70) and 1 or 0
end
write(KEYS[1], value, ARGV[2], ARGV[3], others, last)
if KEYS[3] then
  write(KEYS[3], backups, ARGV[2], ARGV[4], select(2, envelopes(backups, shape)))
end
redis.call('DEL', KEYS[2])
return 1
