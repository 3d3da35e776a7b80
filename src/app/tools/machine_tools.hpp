#pragma once

#include "app/tools/tools.hpp"
#include "scree/world/joint.hpp"

// What the tools do to joints, to whole bodies, and to the controls of circuits.
namespace scree {

/// Flips a switch, presses a button or opens a joint's settings, if one is there. Returns whether one was.
bool operate_control(Session& session, Point cell);
void hold_button(Session& session, const Gesture& drag);

void make_joint(Session& session, const Gesture& drag, JointKind kind);
// These are for the joint that is selected.
void wire_joint(Session& session, const Gesture& drag);
void mount_joint(Session& session, const Gesture& drag);

void select_body(Session& session, const Gesture& drag);
void arrange_body(Session& session, const Gesture& drag);

}  // namespace scree
