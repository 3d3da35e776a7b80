#pragma once

// An atom is what one cell holds: a material, and the few bytes of state that move with it.

#include <algorithm>
#include <cstdint>
#include <optional>

#include "scree/base/color.hpp"
#include "scree/base/coords.hpp"

namespace scree {

using MaterialId = std::uint8_t;

inline constexpr MaterialId empty_id = 0;
/// The material that fills everything outside a closed world, so that no rule has to test for the edge.
inline constexpr MaterialId boundary_id = 255;

/// A temperature, in eighths of a degree above room temperature. The offset makes an all-zero atom an empty
/// cell.
using Heat = std::int16_t;

inline constexpr int heat_per_degree = 8;
inline constexpr double room_celsius = 20;
inline constexpr double coldest_celsius = -273.15;
inline constexpr double hottest_celsius = 3700;  // the widest difference still fits 16 bits

constexpr Heat to_heat(double celsius) {
    const double heat =
        (std::clamp(celsius, coldest_celsius, hottest_celsius) - room_celsius) * heat_per_degree;
    return static_cast<Heat>(heat + (heat < 0 ? -0.5 : 0.5));
}

constexpr double to_celsius(Heat heat) {
    return room_celsius + static_cast<double>(heat) / heat_per_degree;
}

/// The values of `Atom::fall` for loose matter. Above `slowest`, each unit is an eighth of a cell a tick.
/// A negative value marks an atom that has just struck something, and gives the speed that it had.
namespace fall {
inline constexpr std::int8_t resting = 0;
inline constexpr std::int8_t sinking = 1;
inline constexpr std::int8_t slowest = 2;
inline constexpr std::int8_t hard_landing = 12;
inline constexpr std::int8_t fastest = 72;
inline constexpr int units_per_cell = 8;

/// Converts a value of `Atom::fall` to cells a tick. An unsupported atom moves at least one, so nothing hovers.
constexpr float speed_of(int fall) {
    return 1 + static_cast<float>(fall) / units_per_cell;
}

constexpr std::int8_t from_speed(float speed) {
    return static_cast<std::int8_t>(std::clamp<float>((speed - 1) * units_per_cell, slowest, fastest));
}
}  // namespace fall

/// In cells a tick per tick: a falling atom gains one unit of `Atom::fall` each tick.
inline constexpr float gravity = 1.0F / fall::units_per_cell;

/// The `Atom::fall` of a gas that is new, or has just risen.
inline constexpr std::int8_t longest_wander = INT8_MAX;

/// The `Atom::heading` of a solid atom that flew as a particle and landed. Bodies treat it as a grain, not as a
/// wall.
inline constexpr std::int8_t landed_as_rubble = 1;

/// What is happening to an atom. `Atom::stage` counts how far along it is.
enum class Mode : std::uint8_t {
    Plain,
    Burning,
    Live,        ///< a conductor that is fed, or a gate or a sensor that is true
    Recovering,  ///< Fuel that has been doused. At stage 0, a machine whose plug has no power.
};

inline constexpr std::uint8_t brightest_shade = 127;

/// The `Atom::heading` of a falling grain that an arch in a neck holds up for one tick.
inline constexpr std::int8_t held_by_arch = -1;
/// The `Atom::heading` of a grain that a magnet holds. It neither falls, sinks nor slides.
inline constexpr std::int8_t held_by_magnet = 100;

/// The `Atom::heading` of liquid that is awake. The liquid solver moves it, and the rules for drops do not.
inline constexpr std::int8_t in_current = INT8_MAX;

/// The motion of an atom of flowing liquid.
struct Current {
    static constexpr int speed_units = 2048;  ///< The stored speed that equals one cell a tick.

    std::int16_t speed_x = 0;
    std::int16_t speed_y = 0;

    static constexpr Current at(Vec2 velocity) {
        const auto units = [](float speed) {
            return static_cast<std::int16_t>(std::clamp<float>(speed * speed_units, -INT16_MAX, INT16_MAX));
        };
        return {units(velocity.x), units(velocity.y)};
    }

    constexpr Vec2 velocity() const { return to_vec({speed_x, speed_y}) * (1.0F / speed_units); }
    constexpr std::int8_t heading() const { return (speed_x | speed_y) != 0 ? in_current : 0; }

    friend constexpr bool operator==(const Current&, const Current&) = default;
};

/// What covers an atom's own color. Files store these numbers.
enum class Coat : std::uint8_t {
    None = 0,
    Paint = 1,
    /// Soot, a scorch mark, or the color of what a piece of rubble was. No rule reads a stain, and it goes when
    /// the atom changes into another material.
    Stain = 2,
};

/// The fields of an atom that only a few kinds of material use. They are zero in all other atoms.
struct Extras {
    /// The temperature of a cloner's copies, or the one that an idle heater returns to.
    Heat sample_heat = 0;
    MaterialId sample = empty_id;  ///< The material that a cloner copies.
    /// The material that a molten atom freezes back into. A cloner passes it to its copies.
    MaterialId melted_from = empty_id;
    /// The color of the atom's coat, or its own color if its material has `keeps_color`. A cloner passes its
    /// paint to its copies.
    Color tint;
    Coat coat = Coat::None;
    std::uint8_t hunger = 0;  ///< A creature starves when this reaches its highest value.
    std::uint8_t switched_on = 0;
    std::uint8_t grown = 0;          ///< How many cells a grower has climbed.
    std::uint8_t mark = 0;           ///< The tag by which a trace follows the atom. No rule reads it.
    std::uint16_t script_state = 0;  ///< The number that a material's script knows as `atom.state`.

    Current current;

    friend constexpr bool operator==(const Extras&, const Extras&) = default;
};

/// One cell's worth of matter. A chunk stores each of its bytes in a plane of its own.
struct Atom {
    static constexpr int stage_bits = 6;
    static constexpr int stage_mask = (1 << stage_bits) - 1;

    MaterialId material = empty_id;
    /// The atom's place in its material's color range, from 0 to `brightest_shade`.
    std::uint8_t shade = 0;
    /// For loose matter, a value from the namespace `fall`. For a gas, how much longer it will wander.
    std::int8_t fall = 0;
    /// The sign is the atom's direction, and the magnitude is how much momentum it has left.
    std::int8_t heading = 0;
    std::uint8_t state = 0;  ///< The mode in the top two bits, and the stage in the rest.
    Heat heat = 0;
    Extras extras;

    constexpr Mode mode() const { return static_cast<Mode>(state >> stage_bits); }
    constexpr int stage() const { return state & stage_mask; }

    /// The bit of `state` that marks a gas which has just boiled or burnt off, and has not yet added its extra
    /// volume to a chamber. The stages of a gas go up by twos, which leaves this bit free.
    static constexpr std::uint8_t fresh_gas = 1;
    constexpr bool is_fresh() const { return mode() == Mode::Plain && (state & fresh_gas) != 0; }

    constexpr bool is_coated() const { return extras.coat != Coat::None; }
    constexpr bool is_painted() const { return extras.coat == Coat::Paint; }
    /// Paints the atom. An empty `color` removes the paint, or a stain.
    constexpr void paint(std::optional<Color> color) {
        extras.tint = color.value_or(Color{});
        extras.coat = color ? Coat::Paint : Coat::None;
    }
    constexpr void stain(Color color) {
        extras.tint = color;
        extras.coat = Coat::Stain;
    }

    constexpr bool has_current() const { return heading == in_current; }
    /// Sets the velocity of a liquid atom. A zero current brings it to rest.
    constexpr void set_current(Current current) {
        extras.current = current;
        heading = current.heading();
        fall = fall::resting;
    }
    /// Returns this liquid atom as a falling drop with no current, which the fall phase will move.
    constexpr Atom falling() const {
        Atom atom = *this;
        atom.set_current({});
        atom.fall = fall::slowest;
        return atom;
    }

    constexpr void enter(Mode mode, int stage = 0) { state = state_of(mode, stage); }
    static constexpr std::uint8_t state_of(Mode mode, int stage = 0) {
        return static_cast<std::uint8_t>(static_cast<int>(mode) << stage_bits | stage);
    }

    friend constexpr bool operator==(const Atom&, const Atom&) = default;
};

inline constexpr std::uint8_t live_state = Atom::state_of(Mode::Live);
inline constexpr std::uint8_t idle_state = Atom::state_of(Mode::Recovering);

/// An atom that is kept apart from the grid, and the cell that it belongs in.
struct PlacedAtom {
    Point cell;
    Atom atom;
};

}  // namespace scree
