-- Returns the entry, or else the lease if it can be had, and the backup.
-- No flags: when Redis is out of memory, only a call that gets as far as the lease fails.
-- KEYS: entry, lease, [marker, [backup]]
-- ARGV: field, caller, lease's life, SHA-1 of an entry that the caller can't use, '1' to take a held lease over
-- Reply: entry or backup, its life, 1 if it is the backup, token, age of the last eviction
local entry = field(KEYS[1], ARGV[1])
if entry and (ARGV[4] == '' or redis.sha1hex(entry) ~= ARGV[4]) then
  return { entry, redis.call('PTTL', KEYS[1]), 0, false, -1 }
end

local token, holder = lease(KEYS[2])
if not token or holder == '' or holder == ARGV[2] or ARGV[5] == '1' then
  -- A token that is taken over stays valid for its earlier holder: it still proves that no eviction came since.
  token = token or ARGV[2]
  redis.call('SET', KEYS[2], token .. ARGV[2], 'PX', ARGV[3])
else
  token = false
end

local backup = KEYS[4] and field(KEYS[4], ARGV[1]) or false
return { backup, backup and redis.call('PTTL', KEYS[4]) or 0, 1, token, KEYS[3] and ageOf(KEYS[3]) or -1 }
