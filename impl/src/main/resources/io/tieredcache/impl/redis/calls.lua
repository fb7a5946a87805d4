-- Starting a script costs Redis more than the commands in it, so concurrent calls of one script go as one. Their keys
-- stand end to end in KEYS and their arguments in ARGV, whose last member counts them.

-- Gives the step each call's keys, the texts that these hold, and its arguments. Returns a list for several calls.
local function each(step)
  local calls = tonumber(ARGV[#ARGV])
  local keyCount, argumentCount = #KEYS / calls, (#ARGV - 1) / calls
  local held, seen, replies = redis.call('MGET', unpack(KEYS)), {}, {}
  for call = 1, calls do
    local first, last = (call - 1) * keyCount + 1, call * keyCount
    local keys = { unpack(KEYS, first, last) }
    -- An earlier call for the same entry may have written.
    local values = seen[keys[1]] and { texts(unpack(keys)) } or { unpack(held, first, last) }
    seen[keys[1]] = true
    replies[call] = step(keys, values, unpack(ARGV, (call - 1) * argumentCount + 1, call * argumentCount))
  end
  return calls == 1 and replies[1] or replies
end
