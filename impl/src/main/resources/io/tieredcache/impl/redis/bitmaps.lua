-- A Bloom filter describes itself, so one that Redis has dropped is never taken for empty. SharedFilter.java has the layout.

-- Returns id, seal, bits, hashes; or nothing.
local function describe(key)
  local header = redis.pcall('GETRANGE', key, 0, 63)
  if type(header) == 'string' then
    return header:match('^1:(%x+):(%x+):(%d+):(%d%d):%d+:$')
  end
end

local function join(key, keyHashes)
  local _, _, bits, hashes = describe(key)
  if not bits or tonumber(bits) == 0 or 64 + bits / 8 > redis.call('STRLEN', key) then
    -- A filter of a later format can't be kept whole, so it goes.
    redis.call('DEL', key)
    return
  end
  for first, step in keyHashes:gmatch('(%d+):(%d+)') do
    for i = 0, hashes - 1 do
      redis.call('SETBIT', key, string.format('%d', 512 + (first + i * step) % bits), 1)
    end
  end
end
