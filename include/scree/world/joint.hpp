#pragma once

// The state of a joint between two bodies, or between a body and the world, as plain data.

#include <optional>

#include "scree/base/generic.hpp"
#include "scree/world/body.hpp"

namespace scree {

enum class JointKind : std::uint8_t { Pin, Motor, Rope, Piston, Spring, Weld, Gear, Dynamo };
inline constexpr std::array<std::string_view, 8> joint_names{"pin",    "motor", "rope", "piston",
                                                             "spring", "weld",  "gear", "dynamo"};

constexpr std::string_view name_of(JointKind kind) {
    return joint_names[static_cast<std::size_t>(kind)];
}
/// A tether is a rope or a spring: a joint whose two ends are apart, and turn freely.
constexpr bool is_tether(JointKind kind) {
    return kind == JointKind::Rope || kind == JointKind::Spring;
}
/// Whether a joint of this kind links two separate points. The other kinds fasten their sides at one pivot.
constexpr bool has_separate_ends(JointKind kind) {
    return is_tether(kind) || kind == JointKind::Gear;
}
constexpr bool is_hinge(JointKind kind) {
    return is_one_of(kind, {JointKind::Pin, JointKind::Motor, JointKind::Dynamo});
}
/// Whether a joint of this kind can move under power. A driven rope is a winch.
constexpr bool can_be_driven(JointKind kind) {
    return is_one_of(kind, {JointKind::Motor, JointKind::Piston, JointKind::Rope});
}
/// Whether a joint of this kind can have a wire. A dynamo feeds its wire, a gear is engaged while its wire is
/// live, and the others are driven by theirs.
constexpr bool takes_wire(JointKind kind) {
    return can_be_driven(kind) || kind == JointKind::Gear || kind == JointKind::Dynamo;
}

/// A pair of arrow keys. Right or down drives a joint forward, and the other one back.
enum class Keys : std::uint8_t { None, LeftRight, UpDown, ShiftLeftRight, ShiftUpDown };
inline constexpr std::array<std::string_view, 5> keys_names{"none", "left_right", "up_down", "shift_left_right",
                                                            "shift_up_down"};

/// A motor's default speed, in radians a tick.
inline constexpr float usual_motor_speed = 180 * radians_per_degree / ticks_per_second;
/// The default speed of a piston or a winch, in cells a tick.
inline constexpr float usual_sliding_speed = 0.5F;

/// The settings of a joint that a player can change. Limits and speeds measure a hinge in radians from where it
/// was made, a piston in cells from its start, and a rope in cells of length.
struct JointSettings {
    static constexpr float fastest = 8;
    static constexpr float farthest_limit = 1e5F;
    static constexpr float weakest = 0.01F;
    static constexpr float strongest = 100;
    static constexpr float lowest_frequency = 0.05F;
    static constexpr float highest_frequency = 20;
    static constexpr float greatest_load = 1e9F;
    /// The range of the magnitude of a gear's ratio.
    static constexpr float lowest_ratio = 0.01F;
    static constexpr float highest_ratio = 100;

    float speed = 0;     ///< Radians or cells a tick.
    float strength = 1;  ///< A multiplier on the default force or torque.
    /// The lowest and highest position. A piston always has limits.
    std::optional<std::array<float, 2>> limits;
    /// A spring's natural frequency, in hertz. `damping` is its damping ratio.
    float frequency = 1.5F;
    float damping = 0.2F;
    /// The load that breaks the joint, in weights of an atom of water. At 0 it never breaks.
    float breaking_load = 0;
    Keys keys = Keys::None;
    /// A gear turns its second body at this multiple of the first's spin. Meshing gears have a negative ratio,
    /// and a belt has a positive one. In a command, 0 asks for gears that mesh by their radii.
    float ratio = 0;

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
    Anchor first;  ///< This anchor is always on a body. A hinge turns about it.
    Anchor second;
    /// The pivot's offset from the second anchor's cell, in that side's frame. For a piston, the pivot is the
    /// start of the stroke.
    Vec2 pivot_on_second;
    JointSettings settings;
    float length = 0;  ///< A rope's length, or a spring's rest length, in cells.
    /// The first body's angle relative to the second when the joint was made, in radians.
    float angle = 0;
    Vec2 axis{1, 0};  ///< The direction in which a piston slides, in the second side's frame.
    std::optional<Anchor> wire;
    /// Whether the joint had a wire on an atom of a body, and that atom is gone. A cut wire is dead.
    bool is_wire_cut = false;

    /// The constraint impulse of the last tick, which warm starts Box2D in the next.
    Vec2 impulse;
    float angular_impulse = 0;
    float load = 0;  ///< The total load in the last tick, in weights of an atom of water.
    /// The joint's share of the energy that the solver has lately added to its machine, and that has yet to be
    /// taken back. It is in Box2D's units, and is negative after a loss.
    float energy_debt = 0;

    /// Whether the joint has a wire, even one that is cut.
    bool is_wired() const { return wire || is_wire_cut; }

    void for_each_anchor(auto visit) {
        visit(first);
        visit(second);
        if (wire) visit(*wire);
    }
};

}  // namespace scree
