#pragma once

#include <optional>

#include "scree/world/body.hpp"

namespace scree {

/// The arrow keys that are held, each from -1 to 1.
struct Steering {
    Point direction;
    Point shifted;  ///< with Shift, which drives joints and leaves the player be

    friend bool operator==(Steering, Steering) = default;
};

enum class Harm : std::uint8_t { Wounds, Burns, Cold, Poison, Crushing, Suffocation, Falling };
inline constexpr std::array<std::string_view, 7> harm_names{"wounds",   "burns",       "cold",   "poison",
                                                            "crushing", "suffocation", "falling"};

/// All of the player but their body, which they outlast.
struct Vitals {
    /// After this long dead, they are back at home.
    static constexpr int ticks_to_return = 150;

    Point home;           ///< where the figure's corner was first drawn
    Raster<Atom> figure;  ///< as it was then

    float health = 1;
    float breath = 1;
    Harm harm = Harm::Wounds;  ///< the latest
    int ticks_dead = 0;
    bool is_steady = false;  ///< the last tick changed none of the above

    int facing = 1;
    std::optional<Anchor> carried;

    bool is_alive() const { return health > 0; }
};

}  // namespace scree
