-- Put ahead of every script. Anything may sit under our key names, so reads survive a wrong type.

local function text(key)
  local value = redis.pcall('GET', key)
  return type(value) == 'string' and value
end

local function clock()
  local time = redis.call('TIME')
  return time[1] * 1000 + math.floor(time[2] / 1000)
end

-- A lease is a token, then its holder; both are 16 characters. It has no holder while it is open for another to take.
local function lease(key)
  local value = text(key)
  if value and (#value == 16 or #value == 32) and redis.call('PTTL', key) >= 0 then
    return value:sub(1, 16), value:sub(17)
  end
end

-- A marker holds its full life, so what is left of that gives the eviction's age. Returns -1 without one.
local function ageOf(marker)
  local life = tonumber(text(marker) or '')
  return life and math.max(0, life - redis.call('PTTL', marker)) or -1
end
