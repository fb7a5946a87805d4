#!lua flags=allow-oom
-- Evicts one key for a put, and then writes if the put's token was intact.
-- ARGV: marker's life, token, envelope from its length on, life, backup's life
-- Reply: 1 if it wrote
local intact = texts(KEYS[4]) == ARGV[2]
remove()
if not intact then
  return 0
end
write(KEYS[1], false, ARGV[3], ARGV[4], '', 0)
write(KEYS[2], false, ARGV[3], ARGV[5], '', 0)
return 1
