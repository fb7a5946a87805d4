-- Returns the entry, or else the backup, or else the lease if it can be had.
-- No flags: when Redis is out of memory, only a call that gets as far as the lease fails.
-- KEYS: entry, lease, [marker, [backup]]
-- ARGV: shape, caller, lease's life, header of an entry that the caller can't use, '1' to take a held lease over
-- Reply: envelope, 1 if it is the backup, token, age of the last eviction
local value, held, marker, backups = texts(unpack(KEYS))
local entry = envelopes(value, ARGV[1])
if entry and entry:sub(1, 100) ~= ARGV[4] then
  return { entry, 0, false, -1 }
end
local backup = envelopes(backups, ARGV[1])
if backup then
  return { backup, 1, false, -1 }
end

-- One that would never lapse is none of ours.
local token, holder = lease(held and redis.call('PTTL', KEYS[2]) >= 0 and held)
if token and holder ~= '' and holder ~= ARGV[2] and ARGV[5] ~= '1' then
  return { false, 0, false, -1 }
end
-- A token that is taken over stays valid for its earlier holder: it still proves that no eviction came since.
if not token then
  -- With the time in it, a call that is sent twice can't bring back a token that an eviction has removed.
  local time = redis.call('TIME')
  token = string.format('%s%05x%05x', ARGV[2]:sub(11), time[1] % 0x100000, time[2])
end
redis.call('SET', KEYS[2], token .. ARGV[2], 'PX', ARGV[3])
return { false, 0, token, ageOf(KEYS[3], marker) }
