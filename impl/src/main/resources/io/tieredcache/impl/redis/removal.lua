-- Removes keys' entries of all releases, and every permit to write them.
-- Keys of each call: entry, backup, lease, put token, marker. ARGV begins with the life of each call's marker.
local function remove()
  redis.call('DEL', unpack(KEYS))
  for call = 1, #KEYS / 5 do
    redis.call('SET', KEYS[5 * call], ARGV[call], 'PX', ARGV[call])
  end
end
