-- The requests of scripts/bench shop, for wrk. Arguments: a kind of traffic, the number of products, and a seed.

local WRITE_EVERY = 20
local REPEATED_IDS = 1000
local FORM = { ["Content-Type"] = "application/x-www-form-urlencoded" }

local products, seed, next_request
local sent = 0
local pages, weights = {}, {}

local function page(id)
  return wrk.format("GET", string.format("/shop/products/%.0f", id))
end

-- Zipf's law with exponent 1: product n is asked for 1/n as often as product 1.
local function popular_id()
  local drawn, low, high = math.random() * weights[products], 1, products
  while low < high do
    local middle = math.floor((low + high) / 2)
    if weights[middle] < drawn then low = middle + 1 else high = middle end
  end
  return low
end

local kinds = {
  reads = function() return pages[popular_id()] end,
  mixed = function()
    local id = popular_id()
    if sent % WRITE_EVERY ~= 0 then return pages[id] end
    return wrk.format("PUT", "/shop/products/" .. id .. "/price", FORM, "price=" .. math.random(20, 200) .. ".99")
  end,
  one_product = function() return pages[1] end,
  repeated_unknown = function() return page(seed * 1e9 + math.random(REPEATED_IDS)) end,
  new_unknown = function() return page(seed * 1e9 + sent) end,
}

function init(arguments)
  next_request, products, seed = assert(kinds[arguments[1]]), tonumber(arguments[2]), tonumber(arguments[3])
  math.randomseed(seed)
  for id = 1, products do
    pages[id] = page(id)
    weights[id] = (weights[id - 1] or 0) + 1 / id
  end
end

function request()
  sent = sent + 1
  return next_request()
end

function done(summary, latency)
  local errors = summary.errors
  print(string.format(
    '{"requests":%d,"micros":%d,"rejected":%d,"lost":%d,"mean":%f,"p99":%f,"max":%f,"cpu":%f}',
    summary.requests, summary.duration, errors.status, errors.connect + errors.read + errors.write + errors.timeout,
    latency.mean, latency:percentile(99), latency.max, os.clock()))
end
