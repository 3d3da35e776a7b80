#pragma once

#include "files/saves/version1/materials.hpp"
#include "scree/game/command.hpp"

namespace scree::version1 {

/// Readers of format 1's commands, and of the values that commands share with a world's state.
JointKind read_joint_kind(Stream& in);
Schedule read_schedule(Stream& in);
Blast read_blast(Stream& in);
Clip read_clip(Stream& in);
Command read_command(Stream& in);

}  // namespace scree::version1
