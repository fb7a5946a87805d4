#!lua flags=allow-oom
-- Keeps the later of two settings of a switch.
-- KEYS: switches
-- ARGV: cache and option, '1:<number>:<value>'
local function number(setting)
  local digits = type(setting) == 'string' and setting:match('^1:(%d+):[^\r\n]*$')
  return digits and #digits <= 15 and tonumber(digits) or -1
end

local held = redis.pcall('HGET', KEYS[1], ARGV[1])
if type(held) == 'table' then
  redis.call('DEL', KEYS[1])
end
if number(ARGV[2]) > number(held) then
  redis.call('HSET', KEYS[1], ARGV[1], ARGV[2])
end
return 1
