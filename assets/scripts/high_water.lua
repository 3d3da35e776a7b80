-- The button raises the river. The village must stay dry until the flood has passed. The score is the dam's cost.
local SITE, VILLAGE = { 120, 40, 100, 142 }, { 236, 130, 84, 50 }
local RIVER, FLOOD_LEVEL, FLOOD_TICKS = { 0, 0, 120, 180 }, 84, 720

---@param world World
function tick(world)
  if world.won or world.lost then return end
  world:score(world:spent(), "cells")
  if not world.store.started_at then
    world:say("Build, and then press the button.")
    if not world:is_live(300, 190) then return end
    if world:count_floating(SITE) > 0 then return world:say("A part of your dam is not joined to the ground.") end
    world.store.started_at = world.tick
    world:lock()
  end

  if world:count("water", RIVER) < RIVER[3] * (180 - FLOOD_LEVEL) then
    world:draw { material = "water", rect = { 0, FLOOD_LEVEL - 6, 60, 1 }, fill = 0.7 }
  end
  local left = FLOOD_TICKS - (world.tick - world.store.started_at)
  world:say(string.format("Hold on for %d seconds.", math.ceil(left / 60)))
  if world:count("water", VILLAGE) > 40 then world:lose("The village is flooded.") end
  if left == 0 then world:win() end
end
