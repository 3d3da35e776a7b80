-- Langton's ant turns right on a bare cell and left on a marked one, flips the cell, and steps forward.
-- Its state is its heading, plus 4 if the cell that it covers is marked.
local STEPS = { [0] = { 0, -1 }, { 1, 0 }, { 0, 1 }, { -1, 0 } }
local STEPS_IN_A_TICK = 12

---@param atom Atom
function update(atom)
  for _ = 1, STEPS_IN_A_TICK do
    local is_marked = atom.state >= 4
    local heading = (atom.state + (is_marked and 3 or 1)) % 4
    local dx, dy = STEPS[heading][1], STEPS[heading][2]
    local ahead = atom:get(dx, dy)
    if ahead ~= "empty" and ahead ~= "ant_mark" then
      atom.state = heading + (is_marked and 4 or 0)
      return
    end
    atom:swap(dx, dy)
    atom:set(-dx, -dy, is_marked and "empty" or "ant_mark")
    atom.state = heading + (ahead == "ant_mark" and 4 or 0)
  end
end
