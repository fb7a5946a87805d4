-- Returns the entry, or else the backup, or else the lease if it can be had.
-- No flags: when Redis is out of memory, only a call that gets as far as the lease fails.
-- Keys of each call: entry, lease, [marker, [backup]]
-- Arguments: shape, caller, lease's life, header of an entry that the caller can't use, '1' to take a held lease over
-- Reply: envelope, 1 if it is the backup, token, age of the last eviction
local text
local function instant()
  if not text then
    local seconds, micros = time()
    text = string.format('%05x%05x', seconds % 0x100000, micros)
  end
  return text
end

return each(function(keys, values, shape, caller, life, rejected, takeOver)
  local entry = envelopes(values[1], shape)
  if entry and entry:sub(1, 100) ~= rejected then
    return { entry, 0, false, -1 }
  end
  local backup = envelopes(values[4], shape)
  if backup then
    return { backup, 1, false, -1 }
  end

  -- One that would never lapse is none of ours.
  local token, holder = lease(values[2] and redis.call('PTTL', keys[2]) >= 0 and values[2])
  if token and holder ~= '' and holder ~= caller and takeOver ~= '1' then
    return { false, 0, false, -1 }
  end
  -- A token that is taken over stays valid for its earlier holder: it still proves that no eviction came since.
  if not token then
    -- With the time in it, a call that is sent twice can't bring back a token that an eviction has removed.
    token = caller:sub(11) .. instant()
  end
  local outcome = redis.pcall('SET', keys[2], token .. caller, 'PX', life)
  return outcome.err and outcome or { false, 0, token, ageOf(keys[3], values[3]) }
end)
