#pragma once

// A behavior is the kind of thing that a material is, such as a liquid or a pump. It decides which rules its
// atoms follow.

#include <array>
#include <cstdint>
#include <string_view>

#include "scree/base/generic.hpp"

namespace scree {

enum class Behavior : std::uint8_t {
    Empty,
    Gas,
    Plasma,
    Flyer,
    Liquid,
    Powder,
    Falling,
    Solid,
    Walker,
    Swimmer,
    Grower,
    Cloner,
    Fan,
    Beamer,
    Thruster,
    ConveyorLeft,
    ConveyorRight,
    // Rays.
    Light,
    Radiation,
    Bolt,
    // The parts of circuits.
    Switch,
    Button,
    TouchSensor,
    HeatSensor,
    PressureSensor,
    And,
    Or,
    Xor,
    Not,
    Delay,
    Latch,
    FlipFlop,
    Outlet,
    Crossing,
    Radio,
    Reset,
    Plug,
    Door,
    Pump,
    Spout,
    Magnet,
    Portal,
};

/// The names of the behaviors in material files, in the order of the enumeration.
inline constexpr auto behavior_names = std::to_array<std::string_view>(
    {"empty",           "gas",      "plasma",    "flyer",  "liquid", "powder", "falling",      "solid",
     "walker",          "swimmer",  "grower",    "cloner", "fan",    "beamer", "thruster",     "conveyor_left",
     "conveyor_right",  "light",    "radiation", "bolt",   "switch", "button", "touch_sensor", "heat_sensor",
     "pressure_sensor", "and",      "or",        "xor",    "not",    "delay",  "latch",        "flip_flop",
     "outlet",          "crossing", "radio",     "reset",  "plug",   "door",   "pump",         "spout",
     "magnet",          "portal"});

constexpr std::string_view name_of(Behavior behavior) {
    return behavior_names[static_cast<std::size_t>(behavior)];
}

/// A machine is a solid that works by itself, with no circuit.
constexpr bool is_machine(Behavior behavior) {
    using enum Behavior;
    return is_one_of(behavior, {Cloner, Fan, Beamer, Thruster, ConveyorLeft, ConveyorRight});
}

/// The direction along x in which the top of a conveyor's belt moves: -1 or 1. It is 0 for other behaviors.
constexpr int belt_direction(Behavior behavior) {
    return behavior == Behavior::ConveyorRight ? 1 : behavior == Behavior::ConveyorLeft ? -1 : 0;
}

/// A gate computes a Boolean value from the conductors that touch it, and sends that value to its outlets.
constexpr bool is_gate(Behavior behavior) {
    using enum Behavior;
    return is_one_of(behavior, {And, Or, Xor, Not, Delay, Latch, FlipFlop});
}

/// A sensor powers what it touches while its condition holds.
constexpr bool is_sensor(Behavior behavior) {
    using enum Behavior;
    return is_one_of(behavior, {Button, TouchSensor, HeatSensor, PressureSensor});
}

/// Whether materials of this behavior are conductors, whatever their `conducts` key says.
constexpr bool always_conducts(Behavior behavior) {
    using enum Behavior;
    return is_one_of(behavior, {Switch, Radio, Reset, Plug, Door, Pump, Magnet});
}

constexpr bool is_circuit_part(Behavior behavior) {
    using enum Behavior;
    return is_gate(behavior) || is_sensor(behavior) || always_conducts(behavior) ||
           is_one_of(behavior, {Outlet, Crossing, Spout, Portal});
}

}  // namespace scree
