#pragma once

// The player's input and vital state. The player's body is an ordinary `Body`.

#include <optional>

#include "scree/world/body.hpp"

namespace scree {

/// The arrow keys that are held, each from -1 to 1.
struct Steering {
    Point direction;
    Point shifted;  ///< The arrows held with Shift, which drive joints and do not move the player.

    friend bool operator==(Steering, Steering) = default;
};

enum class Harm : std::uint8_t { Wounds, Burns, Cold, Poison, Crushing, Suffocation, Falling };
inline constexpr std::array<std::string_view, 7> harm_names{"wounds",   "burns",       "cold",   "poison",
                                                            "crushing", "suffocation", "falling"};

/// The player's state apart from their body. It survives the loss of the body, so that the player can respawn.
struct Vitals {
    /// The ticks from death until the player respawns at `home`.
    static constexpr int ticks_to_return = 150;

    Point home;           ///< The cell where the figure's corner was first drawn.
    Raster<Atom> figure;  ///< The player's atoms as they were first drawn.

    float health = 1;
    float breath = 1;
    Harm harm = Harm::Wounds;  ///< The latest cause of damage.
    int ticks_dead = 0;
    bool is_steady = false;  ///< the last tick changed none of the above

    int facing = 1;
    std::optional<Anchor> carried;

    bool is_alive() const { return health > 0; }
};

}  // namespace scree
