#include "cli/bench_drawing.hpp"

#include "scree/files/scenes/scene_file.hpp"
#include "scree/game/sandbox.hpp"
#include "scree/render/offscreen.hpp"
#include "scree/render/renderer.hpp"

namespace scree {
namespace {

nlohmann::ordered_json measure_passes(const std::string& name, Quality quality,
                                      const SharedCatalogue& materials) {
    constexpr int untimed_ticks = 140;
    constexpr int untimed_frames = 8;
    constexpr int frames = 160;
    Workers workers(1);
    Sandbox sandbox(builtin_scene(name, *materials), materials, workers);
    for (int tick = 0; tick < untimed_ticks; ++tick) sandbox.tick();
    Camera camera;
    camera.frame({0, 0, 1280, 720}, sandbox.world().grid.size());
    Renderer renderer;
    PassTimes times;
    for (int frame = -untimed_frames; frame < frames; ++frame) {
        sandbox.tick();
        renderer.time_passes(frame >= 0 ? &times : nullptr);
        times.restart();
        renderer.note(sandbox.world().events);
        renderer.draw(sandbox.world(), camera, {.quality = quality});
    }
    nlohmann::ordered_json passes;
    double total = 0;
    for (const auto& [pass, milliseconds] : times.milliseconds()) {
        passes[std::string(pass)] = milliseconds / frames;
        total += milliseconds / frames;
    }
    return {{"name", name},
            {"quality", quality_names[static_cast<std::size_t>(quality)]},
            {"mean_ms", total},
            {"pass_ms", passes}};
}

}  // namespace

nlohmann::ordered_json measure_drawing(const SharedCatalogue& materials) {
    const Offscreen context(Offscreen::Version::ForDrawing, "bench drawing");
    nlohmann::ordered_json results = nlohmann::ordered_json::array();
    for (const char* name : {"welcome", "waterfall", "house_fire", "old_town"})
        for (const Quality quality : {Quality::Plain, Quality::Fair, Quality::Full})
            results.push_back(measure_passes(name, quality, materials));
    return results;
}

}  // namespace scree
