#!lua flags=allow-oom
-- Removes a key's entries of all releases, and every permit to write it. A put whose token is intact then writes.
-- KEYS: entry, backup, lease, put token, marker; without a put, these five for any number of keys
-- ARGV: marker's life, [token, envelope from its length on, life, backup's life]
-- Reply: 1 if it wrote; a list for several keys
local intact = ARGV[2] and texts(KEYS[4]) == ARGV[2]
redis.call('DEL', unpack(KEYS))
local replies = {}
for marker = 5, #KEYS, 5 do
  redis.call('SET', KEYS[marker], ARGV[1], 'PX', ARGV[1])
  replies[marker / 5] = 0
end
if not intact then
  return #replies > 1 and replies or 0
end
write(KEYS[1], false, ARGV[3], ARGV[4], '', 0)
write(KEYS[2], false, ARGV[3], ARGV[5], '', 0)
return 1
