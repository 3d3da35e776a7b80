#pragma once

#include "app/tools/tools.hpp"
#include "scree/world/joint.hpp"

// The tools that work on joints, on whole bodies, and on the switches and buttons of circuits.
namespace scree {

/// Gives the drag to the switch, the button or the joint at a cell, if one is there. Returns whether one was.
bool press_control(ToolContext& context, Point cell);
/// Flips the switch, or opens the settings of the joint, that was pressed.
void release_control(ToolContext& context, const Gesture& drag);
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
