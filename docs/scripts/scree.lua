---@meta
-- Definitions of Scree's scripting interface, for the Lua language server. scripts.md is the manual.

---One atom of a material, during its update. Offsets reach 31 cells, and y counts downward.
---@class Atom
---@field material string The name of its material. Read only.
---@field x integer Read only.
---@field y integer Read only.
---@field tick integer The world's tick. Read only.
---@field live boolean Whether it carries a signal. Read only.
---@field temperature number In degrees Celsius.
---@field state integer From 0 to 65535. It starts at 0, and moves with the atom.
local Atom = {}

---Returns the name of the material at an offset, "empty", or "edge" beyond a closed edge.
---@param dx number
---@param dy number
---@return string
function Atom:get(dx, dy) end

---Returns whether the material at an offset has a name or a tag.
---@param dx number
---@param dy number
---@param name string
---@return boolean
function Atom:is(dx, dy, name) end

---Returns how many of the eight neighbors have a name or a tag.
---@param name string
---@return integer
function Atom:count(name) end

---@param dx number
---@param dy number
---@return integer
function Atom:state_at(dx, dy) end

---@param dx number
---@param dy number
---@return number
function Atom:temperature_at(dx, dy) end

---Makes a new atom at an offset, and returns whether that was allowed.
---@param dx number
---@param dy number
---@param name string
---@param state? integer
---@return boolean
function Atom:set(dx, dy, name, state) end

---Changes places with what is at an offset, and returns whether that was allowed.
---@param dx number
---@param dy number
---@return boolean
function Atom:swap(dx, dy) end

---Paints the atom, with channels from 0 to 255. With no arguments it removes the paint.
---@param red? number
---@param green? number
---@param blue? number
function Atom:paint(red, green, blue) end

---Sets off a blast at the atom, with a strength from 1 to 2000.
---@param strength integer
function Atom:explode(strength) end

---Returns a whole number from `low` to `high`, or from 1 to its only argument, or else a number from 0 up to 1.
---@param low integer
---@param high? integer
---@return integer
---@overload fun(self: Atom): number
function Atom:random(low, high) end

---Stops the atom's updates until something near it changes.
function Atom:sleep() end

---@alias Rect integer[] The x, the y, the width and the height.

---@class Body
---@field x number The center of mass.
---@field y number
---@field angle number In degrees, clockwise.
---@field vx number In cells a second.
---@field vy number
---@field spin number In degrees a second.
---@field atoms integer
---@field material string The material at its center.
---@field rect Rect The box around it.
---@field awake boolean
---@field player boolean

---The world, as a scene's script has it.
---@class World
---@field tick integer Read only.
---@field time integer The ticks since `start` was called. Read only.
---@field width integer Read only.
---@field height integer Read only.
---@field won boolean Read only.
---@field lost boolean Read only.
---@field store table Numbers, text, booleans and tables of those. It is saved and rewound.
local World = {}

---Returns the name of the material in a cell, "empty", or "edge" beyond a closed edge.
---@param x number
---@param y number
---@return string
function World:get(x, y) end

---@param x number
---@param y number
---@return number
function World:temperature_at(x, y) end

---Returns whether a cell carries a signal, or is a button that is pressed.
---@param x number
---@param y number
---@return boolean
function World:is_live(x, y) end

---Returns how many cells have a name or a tag.
---@param name string
---@param rect? Rect
---@return integer
function World:count(name, rect) end

---Returns how many cells of terrain are not joined to the rim of the rectangle.
---@param rect? Rect
---@return integer
function World:count_floating(rect) end

---Returns the bodies whose centers are in a rectangle.
---@param rect? Rect
---@return Body[]
function World:bodies(rect) end

---@param x number
---@param y number
---@return Body?
function World:body_at(x, y) end

---Returns how much of one material or tool the player has used, or else the cells of all materials.
---@param name? string
---@return integer
function World:spent(name) end

---Returns a whole number from `low` to `high`, or from 1 to its only argument, or else a number from 0 up to 1.
---@param low integer
---@param high? integer
---@return integer
---@overload fun(self: World): number
function World:random(low, high) end

---Takes the keys of a scene's draw, and applies it at the end of the tick.
---@param draw table
function World:draw(draw) end

---Shows a sign at a cell. With no text it removes the sign there.
---@param x number
---@param y number
---@param text? string|number
function World:sign(x, y, text) end

---Shows a line in the bar above the world.
---@param text? string|number
function World:say(text) end

---Locks an area against the player, or else the whole world.
---@param rect? Rect
function World:lock(rect) end

---Sets the score. Lower is better.
---@param amount number
---@param unit? string
function World:score(amount, unit) end

function World:win() end

---@param reason? string
function World:lose(reason) end
