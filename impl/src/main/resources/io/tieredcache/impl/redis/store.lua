#!lua
-- Writes a loaded value if no eviction has removed the token. A life of 0 removes the older value and writes none.
-- Keys of each call: entry, lease, [backup]
-- Arguments: token, envelope from its length on, life, backup's life
return each(function(key, argument, value, held, backups)
  local token, envelope, life, backupLife = unpack(ARGV, argument, argument + 3)
  local shape = (value or backups) and envelope:sub(11, 26)
  local own, others, last = envelopes(value, shape)
  if lease(held) ~= token then
    -- This very call may have been sent twice.
    return own and own:sub(31, 100) == envelope:sub(1, 70) and 1 or 0
  end

  write(KEYS[key], value, envelope, life, others, last)
  if backups or backupLife ~= '0' then
    write(KEYS[key + 2], backups, envelope, backupLife, select(2, envelopes(backups, shape)))
  end
  redis.call('DEL', KEYS[key + 1])
  return 1
end)
