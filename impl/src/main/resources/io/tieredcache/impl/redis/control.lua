#!lua flags=allow-oom
-- Creates a control record if it is missing, registers a shard count, and may clear the cache or broadcast.
-- KEYS: record, [Bloom filter, the one being built]
-- ARGV: 'join', 'clear', 'evict' or 'tag'; a random seed; shards in use, or with 'evict' those removed;
--       [channel, message, [each key's 'hash:hash', or each tag's cell, in one text]]
-- Reply: generation, sequence, shards, age of the last clear
local function count(value)
  return value and #value < 16 and value:match('^%d+$') and tonumber(value)
end

local function put(name, number)
  redis.call('HSET', KEYS[1], name, string.format('%d', number))
  return number
end

local action = ARGV[1]
local fields = redis.pcall('HMGET', KEYS[1], 'generation', 'sequence', 'shards', 'cleared', 'filtered')
local generation, sequence, shards, cleared = fields[1], count(fields[2]), count(fields[3]), count(fields[4])
local whole = generation and #generation == 16 and generation:match('^%x+$') and sequence and shards and shards <= 1024

if not whole then
  redis.call('DEL', KEYS[1])
  sequence, shards = put('sequence', 0), put('shards', 0)
end
if not whole or action == 'clear' then
  -- Drawn from the old one too, so that a call sent twice can't bring a generation back.
  generation = redis.sha1hex((generation or '') .. ARGV[2]):sub(1, 16)
  redis.call('HSET', KEYS[1], 'format', '1', 'generation', generation)
end
if action == 'clear' then
  cleared = put('cleared', clock())
end

local known = tonumber(ARGV[3])
if action ~= 'evict' and known > shards then
  shards = put('shards', known)
end
if action == 'evict' and fields[5] and ARGV[4] then
  join(KEYS[2], ARGV[6])
  join(KEYS[3], ARGV[6])
end
-- An evictor that has left shards behind must remove them before anyone is told.
if ARGV[4] and (action == 'clear' or known >= shards) then
  sequence = put('sequence', sequence + 1)
  if action == 'tag' then
    for cell in ARGV[6]:gmatch('%d+') do
      put(cell, sequence)
    end
  end
  redis.call('PUBLISH', ARGV[4], string.format('1 %s %d ', generation, sequence) .. ARGV[5])
end

return { generation, sequence, shards, action == 'join' and cleared and math.max(0, clock() - cleared) or -1 }
