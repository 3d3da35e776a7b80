#include "game/scripts/scene_script.hpp"

#include "game/scripts/world_class.hpp"

namespace scree {

std::vector<TimedCommand> run_scene_script(World& world, std::span<const TimedCommand> draws_ahead) {
    SceneScript& script = world.challenge.script;
    script.error = scene_script_error(script.code);

    const bool is_starting = !script.started_at;
    SceneCall scene{world, draws_ahead};
    ScriptRunner runner(script.code, world_class());
    Random random = world.random().at({-1, is_starting ? -2 : -1}, Purpose::Script);
    std::vector<std::string> printed;
    const char* function = is_starting ? "start" : "tick";
    if (is_starting) script.started_at = world.tick;
    if (std::int64_t used = 0; !script.error && script.code.defines(function))
        script.error =
            runner.call(function, {&scene, &random, &printed, &script.store}, script_limits::scene_call, used);

    for (std::string& line : printed) world.printed.push_back({"", std::move(line)});
    if (script.error) return {};
    return std::move(scene.draws);
}

}  // namespace scree
