-- Put ahead of every script. Anything may sit under our key names: MGET takes another type for nothing, where GET fails.

local function texts(...)
  return unpack(redis.call('MGET', ...))
end

-- Seconds and microseconds, asked once in a script.
local askedTime
local function time()
  askedTime = askedTime or redis.call('TIME')
  return askedTime[1], askedTime[2]
end

local function clock()
  local seconds, micros = time()
  return seconds * 1000 + math.floor(micros / 1000)
end

-- A lease is a token, then its holder; both are 16 characters. It has no holder while it is open for another to take.
local function lease(value)
  if value and (#value == 16 or #value == 32) then
    return value:sub(1, 16), value:sub(17)
  end
end

-- A marker holds its full life, so what is left of that gives the eviction's age. Returns -1 without one.
local function ageOf(key, marker)
  local life = marker and tonumber(marker)
  return life and math.max(0, life - redis.call('PTTL', key)) or -1
end

