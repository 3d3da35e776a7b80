#pragma once

// The state of a joint between two bodies, or between a body and the world, as plain data.

#include <optional>

#include "scree/base/generic.hpp"
#include "scree/world/body.hpp"

namespace scree {

enum class JointKind : std::uint8_t { Pin, Motor, Rope, Piston, Spring, Weld };
inline constexpr std::array<std::string_view, 6> joint_names{"pin",    "motor",  "rope",
                                                             "piston", "spring", "weld"};

constexpr std::string_view name_of(JointKind kind) {
    return joint_names[static_cast<std::size_t>(kind)];
}
/// Its two ends are apart, and turn freely.
constexpr bool is_tether(JointKind kind) {
    return kind == JointKind::Rope || kind == JointKind::Spring;
}
constexpr bool is_hinge(JointKind kind) {
    return kind == JointKind::Pin || kind == JointKind::Motor;
}
/// A rope that is driven is a winch.
constexpr bool can_be_driven(JointKind kind) {
    return is_one_of(kind, {JointKind::Motor, JointKind::Piston, JointKind::Rope});
}

/// A pair of arrow keys. Right or down drives a joint forward, and the other one back.
enum class Keys : std::uint8_t { None, LeftRight, UpDown, ShiftLeftRight, ShiftUpDown };
inline constexpr std::array<std::string_view, 5> keys_names{"none", "left_right", "up_down", "shift_left_right",
                                                            "shift_up_down"};

/// In radians a tick.
inline constexpr float usual_motor_speed = 180 * radians_per_degree / ticks_per_second;
/// In cells a tick, for pistons and winches.
inline constexpr float usual_sliding_speed = 0.5F;

/// What a player can set. A hinge counts in radians from where it was made, a piston in cells from its start,
/// and a rope in cells of its length.
struct JointSettings {
    static constexpr float fastest = 8;
    static constexpr float farthest_limit = 1e5F;
    static constexpr float weakest = 0.01F;
    static constexpr float strongest = 100;
    static constexpr float lowest_frequency = 0.05F;
    static constexpr float highest_frequency = 20;
    static constexpr float greatest_load = 1e9F;

    float speed = 0;                             ///< for each tick
    float strength = 1;                          ///< times the usual
    std::optional<std::array<float, 2>> limits;  ///< a piston always has them
    float frequency = 1.5F;                      ///< a spring's, in hertz
    float damping = 0.2F;
    float breaking_load = 0;  ///< in weights of an atom of water; at 0 it never breaks
    Keys keys = Keys::None;

    bool has_ordered_limits() const { return !limits || (*limits)[0] <= (*limits)[1]; }
    friend bool operator==(const JointSettings&, const JointSettings&) = default;
};

constexpr JointSettings usual_settings(JointKind kind) {
    return {.speed = kind == JointKind::Motor ? usual_motor_speed
                     : can_be_driven(kind)    ? usual_sliding_speed
                                              : 0};
}

struct Joint {
    int id = 0;
    JointKind kind = JointKind::Pin;
    Anchor first;  ///< always on a body; a hinge turns about it
    Anchor second;
    Vec2 pivot_on_second;  ///< from the second's cell, before turning; for a piston, where it starts
    JointSettings settings;
    float length = 0;  ///< a rope's, or a spring's at rest
    float angle = 0;   ///< of the first's body to the second's, as it was made
    Vec2 axis{1, 0};   ///< along which a piston slides, before the second's turning
    std::optional<Anchor> wire;

    Vec2 impulse;  ///< what it bore in the last tick, from which Box2D starts the next
    float angular_impulse = 0;
    float load = 0;  ///< all that it bore, in weights of an atom of water

    void for_each_anchor(auto visit) {
        visit(first);
        visit(second);
        if (wire) visit(*wire);
    }
};

}  // namespace scree
