-- The tower must come down, and all that falls must stay in the yard. The score is the TNT that was used.
local SKY = { 0, 0, 320, 130 }
local GREENHOUSES = { { 0, 150, 70, 38 }, { 250, 150, 70, 38 } }

---@param world World
---@return integer
local function glass(world)
  return world:count("glass", GREENHOUSES[1]) + world:count("glass", GREENHOUSES[2])
end

---@param world World
function start(world)
  world.store.glass = glass(world)
end

---@param world World
function tick(world)
  if world.won or world.lost or world.tick % 5 ~= 0 then return end
  world:score(world:spent("tnt"), "cells of TNT")
  local standing, is_moving = world:count("brick", SKY), false
  for _, body in ipairs(world:bodies()) do
    is_moving = is_moving or math.abs(body.vx) + math.abs(body.vy) > 3
    if body.material == "brick" and (body.x < 70 or body.x > 250) then world:lose("Bricks fell outside the yard.") end
  end
  world:say(standing .. " cells of brick are still above the sign.")
  if glass(world) < world.store.glass then world:lose("A greenhouse is broken.") end
  if standing == 0 and not is_moving then world:win() end
end
