#include <fmt/format.h>

#include "app/overlays/canvas.hpp"
#include "app/overlays/overlays.hpp"

namespace scree {
namespace {

constexpr std::array<ImU32, 4> pass_colors{IM_COL32(255, 110, 110, 255), IM_COL32(120, 230, 120, 255),
                                           IM_COL32(110, 170, 255, 255), IM_COL32(250, 220, 90, 255)};

void outline_chunks(const Gui& gui, const Camera& camera, const Game& game) {
    const Canvas canvas(gui, camera);
    const Rect visible = camera.visible_cells();
    const Rect chunks = chunks_of(visible);
    constexpr ImU32 faint = IM_COL32(255, 255, 255, 28);
    for (int x = (chunks.left + 1) * chunk_size; x < visible.right; x += chunk_size)
        canvas.line(to_vec({x, visible.top}), to_vec({x, visible.bottom}), faint);
    for (int y = (chunks.top + 1) * chunk_size; y < visible.bottom; y += chunk_size)
        canvas.line(to_vec({visible.left, y}), to_vec({visible.right, y}), faint);

    for (const Chunk* chunk : game.timeline().sandbox().awake_chunks()) {
        const Rect area = chunk->area().clipped_to(visible);
        if (area.empty()) continue;
        const ImU32 color = pass_colors[pass_of(chunk->position)];
        canvas.box(area, with_opacity(color, 0.1F));
        const Rect dirty = chunk->dirty_rect().clipped_to(visible);
        if (!dirty.empty()) canvas.frame(dirty, color);
    }
}

}  // namespace

/// Labels the recent events. Those that are counts for whole chunks are left out, because they would hide the
/// rest.
void DebugOverlay::mark_events(const Gui& gui) {
    constexpr int ticks_shown = 20;
    constexpr std::size_t most_shown = 64;
    const World& world = game_.world();
    std::erase_if(recent_events_, [&](const auto& each) {
        return each.first >= world.tick || each.first + ticks_shown < world.tick;
    });
    for (const Event& event : world.events)
        if (!event.is_count() && recent_events_.size() < most_shown)
            recent_events_.emplace_back(world.tick, event);
    const Canvas canvas(gui, camera_);
    for (const auto& [tick, event] : recent_events_)
        canvas.label(center_of(event.cell), event_names[static_cast<std::size_t>(event.kind)], IM_COL32_WHITE);
}

void DebugOverlay::draw(const Gui& gui, const FreeArea& space, int chunks_uploaded) {
    outline_chunks(gui, camera_, game_);
    mark_events(gui);

    // An average over half a second can be read, where the figure of each tick would be a blur.
    constexpr int ticks_per_sample = 30;
    const World& world = game_.world();
    const Timings& timings = game_.timeline().sandbox().timings();
    const std::int64_t ticks = world.tick - tick_of_last_sample_;
    if (ticks < 0 || ticks >= (game_.paused ? 1 : ticks_per_sample)) {
        for (std::size_t i = 0; ticks > 0 && i < phase_names.size(); ++i)
            per_tick_.milliseconds[i] =
                std::max(0.0, timings.milliseconds[i] - at_last_sample_.milliseconds[i]) /
                static_cast<double>(ticks);
        at_last_sample_ = timings;
        tick_of_last_sample_ = world.tick;
    }

    Gui::begin_overlay("debug", space.first + Vec2{gui.scaled(12), gui.scaled(12)}, {});
    const auto row = [&](std::string_view name, const std::string& value) {
        dim_text(name);
        ImGui::SameLine(gui.scaled(130));
        text(value);
    };
    row("tick", std::to_string(world.tick));
    row("frames a second", fmt::format("{:.0f}", ImGui::GetIO().Framerate));
    row("quality", std::string(quality_names[static_cast<std::size_t>(view_.quality)]));
    row("awake chunks", std::to_string(game_.timeline().sandbox().awake_chunk_count()));
    row("uploaded chunks", std::to_string(chunks_uploaded));
    row("particles", std::to_string(world.particles.size()));
    ImGui::Separator();
    for (std::size_t i = 0; i < phase_names.size(); ++i)
        row(phase_names[i], fmt::format("{:.3f} ms", per_tick_.milliseconds[i]));
    row("whole tick", fmt::format("{:.3f} ms", per_tick_.total()));
    ImGui::Separator();
    dim_text("pass");
    for (std::size_t pass = 0; pass < pass_colors.size(); ++pass) {
        ImGui::SameLine();
        colored_text(std::to_string(pass + 1), pass_colors[pass]);
    }
    ImGui::End();
}

}  // namespace scree
