-- The button drops a gold ingot, which must end in the treasury. The score is the time that it takes.
local TREASURY = { 214, 130, 100, 58 }

---@param world World
function tick(world)
  if world.won or world.lost then return end
  if not world.store.started_at then
    world:say("Build, and then press the button.")
    if not world:is_live(14, 194) then return end
    world.store.started_at = world.tick
    return world:draw { material = "gold", rect = { 36, 158, 7, 7 }, body = true }
  end

  world:say("Get the ingot into the treasury.")
  world:score(world.tick - world.store.started_at, "ticks")
  if world:count("gold", TREASURY) >= 40 then world:win() end
end
