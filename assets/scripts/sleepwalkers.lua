-- The button lets out the sleepwalkers, and the door takes in those that reach it. The score is the cost.
local DOOR = { 20, 140, 6, 10 }
local WALKERS, NEEDED = 12, 10

---@param world World
function tick(world)
  if world.won or world.lost then return end
  world:score(world:spent(), "cells")
  local store = world.store
  if not store.out then
    world:say("Build, and then press the button.")
    if not world:is_live(10, 60) then return end
    store.out, store.home = 0, 0
    world:lock()
  end

  local walking, arrived = world:count("sleepwalker"), world:count("sleepwalker", DOOR)
  world:say(string.format("%d of %d are home.", store.home, NEEDED))
  if store.home >= NEEDED then world:win() end
  if store.home + walking + WALKERS - store.out < NEEDED then world:lose("Too many have come to grief.") end
  if arrived > 0 then
    store.home = store.home + arrived
    world:draw { material = "empty", rect = DOOR }
  end
  if store.out < WALKERS and world.tick % 20 == 0 then
    store.out = store.out + 1
    world:draw { material = "sleepwalker", rect = { 24, 48, 1, 1 } }
  end
end
