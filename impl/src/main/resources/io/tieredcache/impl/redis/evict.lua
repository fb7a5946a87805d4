#!lua flags=allow-oom
-- Removes a key's entries of all releases, and every permit to write it. A put whose token is intact then writes.
-- KEYS: entry, backup, lease, put token, marker
-- ARGV: marker's life, [token, envelope from its length on, life, backup's life]
-- Reply: 1 if it wrote
local intact = ARGV[2] and texts(KEYS[4]) == ARGV[2]
redis.call('DEL', KEYS[1], KEYS[2], KEYS[3], KEYS[4])
redis.call('SET', KEYS[5], ARGV[1], 'PX', ARGV[1])
if not intact then
  return 0
end
write(KEYS[1], false, ARGV[3], ARGV[4], '', 0)
write(KEYS[2], false, ARGV[3], ARGV[5], '', 0)
return 1
