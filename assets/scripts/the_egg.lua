-- The button drops a glass egg, which must come to rest in the nest, whole. The score is the cost.
local NEST = { 250, 150, 56, 38 }

---@param world World
function tick(world)
  if world.won or world.lost then return end
  world:score(world:spent(), "cells")
  if not world.store.is_dropped then
    world:say("Build, and then press the button.")
    if not world:is_live(14, 194) then return end
    world.store.is_dropped = true
    world:lock()
    return world:draw { material = "egg", circle = { 40, 44, 6 }, body = true }
  end

  world:say("Careful, now.")
  local egg = world:bodies()[1]
  world.store.atoms = world.store.atoms or egg.atoms
  if not egg or egg.atoms < world.store.atoms then return world:lose("The egg is broken.") end
  local is_still = math.abs(egg.vx) + math.abs(egg.vy) < 2
  if is_still and #world:bodies(NEST) > 0 then world:win() end
  if not egg.awake then world:lose("The egg has stopped short of the nest.") end
end
