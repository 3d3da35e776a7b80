-- Hot air alone would turn the engine too, so a boiler that is fired dry loses the challenge.
local BOILER = { 36, 148, 72, 78 }
local LEAST_WATER, LONGEST_DRY = 100, 120

---@param world World
function tick(world)
  local flywheel = world:body_at(336, 115)
  if not flywheel or math.abs(flywheel.spin) < 20 or world:count("water", BOILER) >= LEAST_WATER then return end
  world.store.ticks_dry = (world.store.ticks_dry or 0) + 1
  if world.store.ticks_dry > LONGEST_DRY then world:lose("The boiler was run dry.") end
end
