-- The river comes in over the top edge.

---@param world World
function tick(world)
  world:draw { material = "water", rect = { 22, 0, 48, 1 }, fill = 0.2 }
end
