#pragma once

#include "scree/game/scene.hpp"
#include "scree/script/runner.hpp"
#include "scree/world/materials/name_cache.hpp"

namespace scree {

/// What a call of a scene's script works on.
struct SceneCall {
    World& world;
    std::span<const TimedCommand> draws_ahead;
    NameCache names{*world.materials};
    std::vector<TimedCommand> draws;
    bool has_drawn_for_later = false;
};

/// Returns the class of the `world` that a scene's script is given. Its object is a `SceneCall`.
const ScriptClass& world_class();

}  // namespace scree
