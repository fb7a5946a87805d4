#!lua flags=allow-oom
-- Takes or renews the lease on a log for its one reader, and notes how far that has come. A life of 0 gives the lease up.
-- KEYS: bookmark
-- ARGV: reader, life, position (empty to keep the one that is there), the position's age
-- Returns whether the reader has the lease, the position, and its age or -1.
local held = redis.pcall('HMGET', KEYS[1], 'format', 'reader', 'until', 'position', 'as-of')
if held.err or held[1] ~= '1' then
  redis.call('DEL', KEYS[1])
  held = {}
end
local now = clock()
local position, asOf = held[4] or '', tonumber(held[5] or '')
local granted = held[2] == ARGV[1] or (tonumber(held[3] or '') or 0) <= now
if granted then
  redis.call('HSET', KEYS[1], 'format', '1', 'reader', ARGV[1], 'until', string.format('%d', now + ARGV[2]))
  if ARGV[3] ~= '' then
    position, asOf = ARGV[3], now - ARGV[4]
    redis.call('HSET', KEYS[1], 'position', position, 'as-of', string.format('%d', asOf))
  end
end
return {granted and 1 or 0, position, asOf and math.max(0, now - asOf) or -1}
