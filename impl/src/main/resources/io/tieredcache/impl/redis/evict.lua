#!lua flags=allow-oom
-- Takes calls end to end, as calls.lua does, but has no use for what their keys hold.
remove()
local replies = {}
for call = 1, #KEYS / 5 do
  replies[call] = 0
end
return #replies > 1 and replies or 0
