#include "game/scripts/scene_script.hpp"

#include "game/scripts/world_class.hpp"

namespace scree {

std::vector<TimedCommand> run_scene_script(World& world, bool is_opening,
                                           std::span<const TimedCommand> draws_ahead) {
    SceneScript& script = world.challenge.script;
    script.error = scene_script_error(script.code);

    SceneCall scene{world, draws_ahead};
    ScriptRunner runner(script.code, world_class());
    Random random = world.random().at({-1, is_opening ? -2 : -1}, Purpose::Script);
    std::vector<std::string> printed;
    const auto call = [&](const char* function) {
        std::int64_t used = 0;
        if (!script.error && script.code.defines(function))
            script.error = runner.call(function, {&scene, &random, &printed, &script.store},
                                       script_limits::scene_call, used);
    };
    if (!std::exchange(script.has_started, true)) call("start");
    if (!is_opening) call("tick");

    for (std::string& line : printed) world.printed.push_back({"", std::move(line)});
    if (script.error) return {};
    return std::move(scene.draws);
}

}  // namespace scree
