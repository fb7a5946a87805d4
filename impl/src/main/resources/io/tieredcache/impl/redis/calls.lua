-- Starting a script costs Redis more than the commands in it, so concurrent calls of one script go as one. Their keys
-- stand end to end in KEYS and their arguments in ARGV, whose last member counts them.
local calls = tonumber(ARGV[#ARGV])
local keyCount, argumentCount = #KEYS / calls, (#ARGV - 1) / calls

-- Gives the step the places in KEYS and ARGV where each call begins, then what its keys hold. Several get a list.
local function each(step)
  local held, seen, replies = redis.call('MGET', unpack(KEYS)), {}, {}
  for call = 1, calls do
    local key, argument = (call - 1) * keyCount + 1, (call - 1) * argumentCount + 1
    if seen[KEYS[key]] then
      -- An earlier call for the same entry may have written.
      replies[call] = step(key, argument, texts(unpack(KEYS, key, call * keyCount)))
    else
      seen[KEYS[key]] = true
      replies[call] = step(key, argument, unpack(held, key, call * keyCount))
    end
  end
  return calls == 1 and replies[1] or replies
end
