#!lua
-- The steps of a Bloom filter's build. The filter being built is the builder's lease, and collects the keys evicted meanwhile.
-- KEYS: control record, filter, the one being built, the builder's upload
-- ARGV: 'begin', 'renew', 'finish' or 'abandon'; the build's id; a life; then for 'begin' the seal, bits, hashes, and the
--       id of the filter to replace or '*' to overtake any build; for 'finish' the upload's length
local action, id = ARGV[1], ARGV[2]
local building, seal = describe(KEYS[3])

if action == 'begin' then
  if building == id then
    return 1
  end
  local current = describe(KEYS[2]) or ''
  if ARGV[7] ~= '*' and (current ~= ARGV[7] or (seal == ARGV[4] and redis.call('PTTL', KEYS[3]) >= 0)) then
    return 0
  end
  redis.call('HSET', KEYS[1], 'filtered', '1')
  local header = string.format('1:%s:%s:%010d:%02d:%013d:', id, ARGV[4], ARGV[5], ARGV[6], clock())
  redis.call('SET', KEYS[3], header, 'PX', ARGV[3])
  redis.call('SETBIT', KEYS[3], string.format('%d', 511 + ARGV[5]), 0)
  return 1
end

if building ~= id then
  redis.call('DEL', KEYS[4])
  return action == 'finish' and describe(KEYS[2]) == id and 1 or 0
end
if action == 'renew' then
  return redis.call('PEXPIRE', KEYS[3], ARGV[3])
end

local whole = action == 'finish' and redis.call('STRLEN', KEYS[4]) == tonumber(ARGV[4])
if whole then
  redis.call('BITOP', 'OR', KEYS[2], KEYS[3], KEYS[4])
  redis.call('PEXPIRE', KEYS[2], ARGV[3])
end
redis.call('DEL', KEYS[3], KEYS[4])
return whole and 1 or 0
