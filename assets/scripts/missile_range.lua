-- Launches a missile from the ground every half second, for as long as any target is left.

---@param world World
function tick(world)
  if world.tick % 30 ~= 0 or world:count("target") == 0 then return end
  world:draw { material = "missile", rect = { world:random(20, world.width - 20), world.height - 16, 1, 1 } }
end
