#!lua
-- Hands out a put's token, which voids that of any put under way.
-- KEYS: put token, marker
-- ARGV: token, its life
-- Reply: age of the last eviction
redis.call('SET', KEYS[1], ARGV[1], 'PX', ARGV[2])
return ageOf(KEYS[2], texts(KEYS[2]))
