-- The three inputs go through all eight cases, over and over. The lamp must be lit just when two or more are on.
-- Eight right answers in a row win. The score is the cost.
local INPUTS, LAMP = { 40, 70, 100 }, { 222, 70 }
local TICKS_OF_CASE = 30

---@param world World
function tick(world)
  if world.won then return end
  world:score(world:spent(), "cells")
  local case, time, votes = world.tick // TICKS_OF_CASE % 8, world.tick % TICKS_OF_CASE, 0
  for index, y in ipairs(INPUTS) do
    local is_on = case >> (index - 1) & 1 == 1
    votes = votes + (is_on and 1 or 0)
    if time == 0 then world:draw { material = is_on and "battery" or "stone", rect = { 8, y - 3, 8, 8 } } end
  end

  -- A change to the circuit starts the count again, so that it cannot be rewired for each case.
  local store, parts = world.store, world:count("empty")
  if store.parts ~= parts then store.parts, store.right = parts, 0 end
  if time == TICKS_OF_CASE - 1 then
    store.right = world:is_live(LAMP[1], LAMP[2]) == (votes >= 2) and store.right + 1 or 0
  end
  world:say(string.format("Votes: %d. Right in a row: %d of 8.", votes, store.right))
  if store.right == 8 then world:win() end
end
