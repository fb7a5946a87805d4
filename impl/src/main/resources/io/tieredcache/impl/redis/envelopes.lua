-- An entry's key holds one envelope per shape, end to end, the newest first. Envelope.java has the layout.

-- Returns the live envelope of this shape, those of up to three others, and the latest deadline among the others.
local function envelopes(value, shape)
  if not value then
    return false, '', 0
  end
  local now, at, own, others, last = clock(), 1, false, {}, 0
  for _ = 1, 4 do
    local deadline, length, its = value:sub(at, at + 56):match('^%w:%d+:(%d+):(%d+):(%x+):$')
    deadline, length = tonumber(deadline), tonumber(length)
    if not length or length < 57 or at + length - 1 > #value or deadline >= 1e13 then
      break
    end
    if deadline > now and its == shape then
      -- Lua hashes every byte of a new string.
      own = own or length == #value and value or value:sub(at, at + length - 1)
    elseif deadline > now and #others < 3 then
      others[#others + 1], last = value:sub(at, at + length - 1), math.max(last, deadline)
    end
    at = at + length
  end
  return own, table.concat(others), last
end

-- Takes an envelope from its length on, and stamps it. A life of 0 leaves only the other shapes.
local stamped
local function write(key, exists, unstamped, life, others, last)
  local endsAt
  if life ~= '0' then
    stamped = stamped or { clock(), string.format('1:%013d:', clock()) }
    local deadline = stamped[1] + life
    local text = string.format('%013d', deadline)
    others, endsAt = stamped[2] .. text .. ':' .. unstamped .. others, deadline >= last and text
  end
  if others ~= '' then
    redis.call('SET', key, others, 'PXAT', endsAt or string.format('%d', last))
elseif exists then
    redis.call('DEL', key)
  end
end
