-- Conway's Game of Life, for the two materials "alive" and "dead".
-- Every cell must see its neighbors as they were, so a generation takes two ticks: one to decide, and one to change.
local DIES, LIVES = 1, 2

---@param atom Atom
function update(atom)
  if atom.tick % 2 == 0 then
    local is_alive, around = atom.material == "alive", atom:count("alive")
    local lives = around == 3 or (around == 2 and is_alive)
    if lives == is_alive then
      atom:sleep()
    else
      atom.state = lives and LIVES or DIES
    end
  elseif atom.state ~= 0 then
    atom:set(0, 0, atom.state == LIVES and "alive" or "dead")
  elseif atom:count("alive") == 0 and atom.material == "dead" then
    -- Any other cell stays awake for the next decision, since it may have just been drawn.
    atom:sleep()
  end
end
