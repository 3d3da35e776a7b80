-- A slime mold, after Jeff Jones's model of Physarum. Each atom turns toward the side that smells most of trail or
-- of sugar, steps forward, and leaves a trail that fades. Its state is its heading, in degrees.
-- The trail has this script too, and its state is its age.
local SNIFF_ANGLE, SNIFF_DISTANCE, TURN = 40, 7, 30
local TRAIL_TICKS = 16
local SCENTS = { slime_trail = 1, slime_mold = 1, sugar = 5 }

---@param degrees integer
---@param distance number
---@return number dx, number dy
local function toward(degrees, distance)
  local angle = math.rad(degrees)
  return math.cos(angle) * distance, math.sin(angle) * distance
end

---@param atom Atom
---@param degrees integer
---@return integer
local function scent(atom, degrees)
  local dx, dy = toward(degrees, SNIFF_DISTANCE)
  local near, far = atom:get(dx + 0.5, dy + 0.5), atom:get(dx * 1.5 + 0.5, dy * 1.5 + 0.5)
  return (SCENTS[near] or 0) + (SCENTS[far] or 0)
end

---@param atom Atom
local function crawl(atom)
  local heading = atom.state
  local left, right = scent(atom, heading - SNIFF_ANGLE), scent(atom, heading + SNIFF_ANGLE)
  if left ~= right and math.max(left, right) > scent(atom, heading) then
    heading = heading + (left > right and -TURN or TURN)
  end

  -- Rounding at random keeps the mean direction.
  local x, y = toward(heading, 1)
  local dx, dy = math.floor(x + atom:random()), math.floor(y + atom:random())
  local ahead = atom:get(dx, dy)
  if ahead == "empty" or ahead == "slime_trail" then
    atom:swap(dx, dy)
    atom:set(-dx, -dy, "slime_trail")
  elseif ahead == "sugar" then
    atom:set(dx, dy, "slime_mold", atom:random(0, 359))
  else
    heading = heading + atom:random(-60, 60)
  end
  atom.state = heading % 360
end

---@param atom Atom
function update(atom)
  if atom.material == "slime_mold" then return crawl(atom) end
  atom.state = atom.state + 1
  if atom.state > TRAIL_TICKS then atom:set(0, 0, "empty") end
end
