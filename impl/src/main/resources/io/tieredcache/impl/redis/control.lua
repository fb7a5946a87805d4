#!lua flags=allow-oom
-- Creates a cache's control record if it is missing, registers a shard count, and may clear the cache or broadcast.
-- KEYS: record
-- ARGV: 'join', 'evict' or 'clear'; a random seed; shards in use, or with 'evict' those removed; [channel, message]
-- Reply: generation, sequence, shards, age of the last clear
local function count(name)
  local value = field(KEYS[1], name)
  return value and #value < 16 and value:match('^%d+$') and tonumber(value)
end

local function put(name, number)
  redis.call('HSET', KEYS[1], name, string.format('%d', number))
  return number
end

local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
local generation, sequence, shards = field(KEYS[1], 'generation'), count('sequence'), count('shards')
local whole = generation and #generation == 16 and generation:match('^%x+$') and sequence and shards and shards <= 1024

if not whole or ARGV[1] == 'clear' then
  -- Drawn from the old one too, so that a call sent twice can't bring a generation back.
  generation = redis.sha1hex((generation or '') .. ARGV[2]):sub(1, 16)
  redis.call('HSET', KEYS[1], 'format', '1', 'generation', generation)
end
if not whole then
  sequence, shards = put('sequence', 0), put('shards', 0)
end
if ARGV[1] == 'clear' then
  put('cleared', now)
end

local known = tonumber(ARGV[3])
if ARGV[1] ~= 'evict' and known > shards then
  shards = put('shards', known)
end
-- An evictor that has left shards behind must remove them before anyone is told.
if ARGV[4] and (ARGV[1] == 'clear' or known >= shards) then
  sequence = put('sequence', sequence + 1)
  redis.call('PUBLISH', ARGV[4], string.format('1 %s %d ', generation, sequence) .. ARGV[5])
end

local cleared = count('cleared')
return { generation, sequence, shards, cleared and math.max(0, now - cleared) or -1 }
