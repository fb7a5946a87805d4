-- Returns the entry, or else the backup, or else the lease if it can be had.
-- No flags: when Redis is out of memory, only a call that gets as far as the lease fails.
-- Keys of each call: entry, lease, [marker, [backup]]
-- Arguments: shape, caller, lease's life, header of an entry that the caller can't use, '1' to take a held lease over
-- Reply: envelope, 1 if it is the backup, token, age of the last eviction; or a token alone, which is quicker to send
local instant
return each(function(key, argument, value, held, marker, backups)
  local shape, caller, life, rejected, takeOver = unpack(ARGV, argument, argument + 4)
  local entry = value and envelopes(value, shape)
  if entry and entry:sub(1, 100) ~= rejected then
    return { entry, 0, false, -1 }
  end
  local backup = backups and envelopes(backups, shape)
  if backup then
    return { backup, 1, false, -1 }
  end

  -- One that would never lapse is none of ours.
  local token, holder = lease(held and redis.call('PTTL', KEYS[key + 1]) >= 0 and held)
  if token and holder ~= '' and holder ~= caller and takeOver ~= '1' then
    return { false, 0, false, -1 }
  end
  -- A token that is taken over stays valid for its earlier holder: it still proves that no eviction came since.
  if not token then
    -- With the time in it, a call that is sent twice can't bring back a token that an eviction has removed.
    if not instant then
      local seconds, micros = time()
      instant = string.format('%05x%05x', seconds % 0x100000, micros)
    end
    token = caller:sub(11) .. instant
  end
  local outcome = redis.pcall('SET', KEYS[key + 1], token .. caller, 'PX', life)
  if outcome.err then
    return outcome
  end
  return marker and { false, 0, token, ageOf(KEYS[key + 2], marker) } or token
end)
