#!lua
-- Writes a loaded value if no eviction has removed the token. A life of 0 removes the older value and writes none.
-- KEYS: entry, lease, [backup]
-- ARGV: token, field, envelope, id, life, backup's life
if lease(KEYS[2]) ~= ARGV[1] then
  -- This very call may have been sent twice.
  return field(KEYS[1], 'id:' .. ARGV[2]) == ARGV[4] and 1 or 0
end
write(KEYS[1], ARGV[2], ARGV[3], ARGV[4], ARGV[5])
if KEYS[3] then
  write(KEYS[3], ARGV[2], ARGV[3], ARGV[4], ARGV[6])
end
redis.call('DEL', KEYS[2])
return 1
