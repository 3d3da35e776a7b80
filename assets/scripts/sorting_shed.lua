-- The button pours sand and iron ore together. Each must end in its own bin. The score is the time that it takes.
local SAND_BIN, ORE_BIN = { 84, 150, 74, 38 }, { 162, 150, 74, 38 }
local POURING_TICKS, NEEDED, MOST_STRAYS = 240, 350, 30

---@param world World
function tick(world)
  if world.won or world.lost then return end
  if not world.store.started_at then
    world:say("Build, and then press the button.")
    if world:is_live(30, 184) then world.store.started_at = world.tick end
    return
  end

  local time = world.tick - world.store.started_at
  if time <= POURING_TICKS then
    for _, material in ipairs { "sand", "iron_ore" } do
      for _ = 1, 2 do
        local x = world:random(136, 143)
        world:draw { material = material, rect = { x, material == "sand" and 10 or 6, 1, 1 } }
      end
    end
  end

  local sand, ore = world:count("sand", SAND_BIN), world:count("iron_ore", ORE_BIN)
  local strays = world:count("iron_ore", SAND_BIN) + world:count("sand", ORE_BIN)
  world:say(string.format("Sand: %d of %d. Ore: %d of %d. In the wrong bin: %d.", sand, NEEDED, ore, NEEDED, strays))
  world:score(time, "ticks")
  if strays > MOST_STRAYS then world:lose("Too much is in the wrong bin.") end
  if sand >= NEEDED and ore >= NEEDED then world:win() end
end
