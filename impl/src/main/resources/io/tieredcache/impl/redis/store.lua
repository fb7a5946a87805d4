#!lua
-- Writes a loaded value if no eviction has removed the token. A life of 0 removes the older value and writes none.
-- Keys of each call: entry, lease, [backup]
-- Arguments: token, envelope from its length on, life, backup's life
return each(function(keys, values, token, envelope, life, backupLife)
  local shape = envelope:sub(11, 26)
  local own, others, last = envelopes(values[1], shape)
  if lease(values[2]) ~= token then
    -- This very call may have been sent twice.
    return own and own:sub(31, 100) == envelope:sub(1, 70) and 1 or 0
  end

  write(keys[1], values[1], envelope, life, others, last)
  if keys[3] then
    write(keys[3], values[3], envelope, backupLife, select(2, envelopes(values[3], shape)))
  end
  redis.call('DEL', keys[2])
  return 1
end)
