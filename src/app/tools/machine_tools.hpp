#pragma once

#include "app/tools/tools.hpp"
#include "scree/world/joint.hpp"

// The tools that work on joints, on whole bodies, and on the switches and buttons of circuits.
namespace scree {

/// Flips a switch, presses a button or opens a joint's settings, if one is there. Returns whether one was.
bool operate_control(ToolContext& context, Point cell);
void hold_button(ToolContext& context, const Gesture& drag);

void make_joint(ToolContext& context, const Gesture& drag, JointKind kind);
/// Makes a gear whose bodies turn the same way, with their rims at the same speed.
void make_belt(ToolContext& context, const Gesture& drag);
// These two act on the selected joint.
void wire_joint(ToolContext& context, const Gesture& drag);
void mount_joint(ToolContext& context, const Gesture& drag);

void select_body(ToolContext& context, const Gesture& drag);
void arrange_body(ToolContext& context, const Gesture& drag);

}  // namespace scree
