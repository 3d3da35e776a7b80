-- A sleepwalker goes straight on, climbs a step of up to two cells, and turns at a wall. A long fall kills it.
-- Its state is 1 if it faces left, plus twice the cells that it has fallen.
local LONGEST_FALL = 24

---@param atom Atom
---@param dx integer
---@param dy integer
---@return boolean
local function is_free(atom, dx, dy)
  local there = atom:get(dx, dy)
  return there == "empty" or there == "sleepwalker" or atom:is(dx, dy, "gas")
end

---@param atom Atom
function update(atom)
  local faces_left, fallen = atom.state % 2, atom.state // 2
  if atom:is(0, 1, "liquid") then
    atom:set(0, 0, "smoke")
  elseif is_free(atom, 0, 1) then
    atom.state = atom.state + 2
    atom:swap(0, 1)
  elseif fallen > LONGEST_FALL then
    atom:set(0, 0, "smoke")
  elseif atom.tick % 2 == 0 then
    local dx = 1 - 2 * faces_left
    atom.state = faces_left
    for dy = 0, -2, -1 do
      if is_free(atom, dx, dy) then return atom:swap(dx, dy) end
      if not is_free(atom, 0, dy - 1) then break end
    end
    atom.state = 1 - faces_left
  end
end
