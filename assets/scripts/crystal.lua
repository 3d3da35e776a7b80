-- A crystal grows through brine. It takes only a cell with little crystal around it, which makes it branch.
-- The state counts the cells from the seed, and sets the color.
local LONGEST_BRANCH = 55

---@param atom Atom
---@param dx integer
---@param dy integer
---@return boolean
local function has_room(atom, dx, dy)
  local near = 0
  for y = dy - 2, dy + 2 do
    for x = dx - 2, dx + 2 do
      if atom:get(x, y) == "crystal" then near = near + 1 end
    end
  end
  return near <= 3
end

---@param atom Atom
function update(atom)
  local band = math.sin(atom.state / 9)
  atom:paint(205 + 45 * band, 170 + 70 * band, 255)
  local can_grow = false
  for dy = -1, 1 do
    for dx = -1, 1 do
      if atom.state < LONGEST_BRANCH and atom:get(dx, dy) == "brine" and has_room(atom, dx, dy) then
        can_grow = true
        if atom:random() < 0.04 then atom:set(dx, dy, "crystal", atom.state + 1) end
      end
    end
  end
  if not can_grow then atom:sleep() end
end
