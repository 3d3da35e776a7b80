#pragma once

#include "scree/game/scene.hpp"

namespace scree {

/// Calls the `start` of a running script if that has not been called, and otherwise its `tick`. Returns the
/// draws that the script asks for. If it fails, it is stopped with its error, and nothing is drawn.
/// `draws_ahead` are the scene's draws that are still to come.
std::vector<TimedCommand> run_scene_script(World& world, std::span<const TimedCommand> draws_ahead);

}  // namespace scree
