-- A seed for the fuzzer, which runs it as the script of a material and of a scene.
local STEPS = { { 0, 1 }, { 1, 0 }, name = "sand" }

function update(atom)
  local step = STEPS[atom:random(2)]
  atom.state, atom.temperature = (atom.state + atom:state_at(1, 1) + 1) % 9, atom:temperature_at(0, 1) + 2 ^ 0.3
  if atom:is(step[1], step[2], "gas") or atom:count("empty") > 6 then atom:swap(table.unpack(step)) end
  if atom.x + atom.y == atom.tick or atom.live then atom:explode(9) end
  atom:set(-1, 0, STEPS.name, 3)
  atom:paint(1, 2, math.sin(atom.x))
  print(("%5.1f %s"):format(math.log(atom.y, 2), atom:get(0, 0):upper():rep(2)), next(STEPS))
  atom:sleep()
end

function start(world)
  world.store = { list = { 3, 1.5, 2 }, text = "a" }
  world:draw { material = "wood", polygon = { { 2, 2 }, { 9, 2 }, { 5, 9 } }, body = true, spin = 40 }
  world:draw { rope = { 5, 4, 5, 0 }, tick = 3 }
  world:draw { map = "ab\nba", legend = { a = "sand", b = "water" }, at = { 20, 4 }, scale = 2 }
end

function tick(world)
  table.sort(world.store.list, function(a, b) return a > b end)
  for key, body in pairs(world:bodies { 0, 0, 30, 30 }) do world.store[key] = body end
  world:sign(1, 1, world:get(3, 3) .. world:count("sand") .. world:count_floating())
  world:score(world:temperature_at(1, 1), tostring(world:is_live(2, 2)))
  world:lock { 0, 0, world.width, 2 }
  if world:body_at(5, 5) then world:win() else world:lose(select("#", world.won, world.lost)) end
end
