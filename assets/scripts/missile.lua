-- A missile steers toward the hottest thing that it can see, and blows up when it hits anything.
-- Its state is its heading, in degrees clockwise from straight up.
local SPEED, TURN, SIGHT = 2, 12, 28

---@param degrees number
---@param distance number
---@return integer dx, integer dy
local function toward(degrees, distance)
  local angle = math.rad(degrees)
  return math.floor(math.sin(angle) * distance + 0.5), math.floor(-math.cos(angle) * distance + 0.5)
end

---Returns the angle from the heading to the hottest cell in sight.
---@param atom Atom
---@return integer
local function bearing(atom)
  local best, hottest = 0, 150
  for angle = -120, 120, 10 do
    for distance = 4, SIGHT, 4 do
      local dx, dy = toward(atom.state + angle, distance)
      local heat = atom:temperature_at(dx, dy) - math.abs(angle) / 10
      if heat > hottest and not atom:is(dx, dy, "gas") then best, hottest = angle, heat end
    end
  end
  return best
end

---@param atom Atom
function update(atom)
  atom.state = (atom.state + math.max(-TURN, math.min(TURN, bearing(atom)))) % 360
  local dx, dy = toward(atom.state, SPEED)
  if atom:get(dx, dy) == "empty" or atom:is(dx, dy, "gas") then
    atom:swap(dx, dy)
    atom:set(-dx, -dy, "exhaust")
  else
    atom:explode(300)
    atom:set(0, 0, "fire")
  end
end
