-- The button sends a truck across the gorge. The score is what the bridge cost.
local GORGE = { 96, 60, 128, 110 }
local FAR_BANK = 250

---@param world World
local function send_truck(world)
  world:draw { material = "truck", rect = { 10, 75, 44, 12 }, body = true }
  for _, x in ipairs { 15, 48 } do
    world:draw { material = "tire", circle = { x, 93, 5 }, body = true }
    world:draw { motor = { x, 93 }, to = { x, 84 }, speed = 400 }
  end
end

---@param world World
function tick(world)
  if world.won or world.lost then return end
  world:score(world:spent(), "cells")
  if not world.store.is_sent then
    world:say("Build, and then press the button.")
    if not world:is_live(70, 120) then return end
    if world:count_floating(GORGE) > 0 then return world:say("A part of your bridge is not joined to the rock.") end
    world.store.is_sent = true
    world:lock()
    return send_truck(world)
  end

  world:say("Here it comes.")
  for _, body in ipairs(world:bodies()) do
    if body.material == "truck" and body.y > 140 then world:lose("The truck is in the gorge.") end
    if body.material == "truck" and body.x > FAR_BANK then world:win() end
  end
end
