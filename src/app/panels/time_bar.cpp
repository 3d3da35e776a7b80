// The bottom of the window: the controls of time, the timeline, and the status line.
#include <fmt/format.h>

#include "app/panels/panels.hpp"
#include "app/window/icons.hpp"
#include "scree/world/pressures.hpp"

namespace scree {

namespace {

void speed_menu(const Gui& gui, Game& game) {
    constexpr std::array<const char*, Game::speeds.size()> names{"1/8×", "1/4×", "1/2×", "1×",
                                                                 "2×",   "4×",   "8×"};
    if (flat_button(fmt::format("{}###speed", names.at(game.speed)), game.speed != Game::normal_speed,
                    {gui.scaled(44), 0}))
        ImGui::OpenPopup("speeds");
    key_tooltip("Speed", "Page Up, Page Down");
    ImGui::SameLine();
    if (!ImGui::BeginPopup("speeds")) return;
    for (int index = names.size() - 1; index >= 0; --index)
        if (ImGui::Selectable(names[index], index == game.speed)) game.speed = index;
    ImGui::EndPopup();
}

void playback_buttons(const Gui& gui, Session& session) {
    const Vec2 size{ImGui::GetFrameHeight() * 1.15F, 0};
    flat_button(icon::rewind, session.ticks.is_rewinding(), size);
    if (ImGui::IsItemActivated() || ImGui::IsItemDeactivated())
        session.ticks.hold_rewind(ImGui::IsItemActive());
    key_tooltip("Hold to rewind", "Backspace");
    ImGui::SameLine();
    if (flat_button(fmt::format("{}###pause", session.game.paused ? icon::play : icon::pause),
                    session.game.paused, size))
        session.game.paused = !session.game.paused;
    key_tooltip(session.game.paused ? "Play" : "Pause", "P or Space");
    ImGui::SameLine();
    action_button(session, "One tick");
    speed_menu(gui, session.game);
}

std::string clock_of(std::int64_t tick) {
    return fmt::format("{}:{:02}", tick / 3600, tick / 60 % 60);
}

void timeline(const Gui& gui, Session& session, float width) {
    const std::int64_t first = session.game.history_range().first_tick;
    const std::int64_t ticks = std::max<std::int64_t>(1, session.game.history_range().last_tick - first);
    const float knob = gui.scaled(6);
    const Vec2 start = vec(ImGui::GetCursorScreenPos()) + Vec2{knob, ImGui::GetFrameHeight() / 2};
    const Vec2 track{width - 2 * knob, 0};
    ImGui::InvisibleButton("timeline", {width, ImGui::GetFrameHeight()});
    const std::int64_t pointed =
        first + std::llround(std::clamp((ImGui::GetMousePos().x - start.x) / track.x, 0.0F, 1.0F) *
                             static_cast<double>(ticks));
    if (ImGui::IsItemActive() &&
        std::min(pointed, session.game.history_range().last_tick) != session.game.shown().tick) {
        session.game.travel(pointed);
        session.hints.mark_used(Hint::Rewind);
    }
    if (ImGui::IsItemHovered())
        key_tooltip(fmt::format("Travel to {}, tick {}", clock_of(pointed), pointed), "Backspace rewinds");

    const Vec2 now =
        start + track * (static_cast<float>(session.game.shown().tick - first) / static_cast<float>(ticks));
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    canvas.AddLine(im(start), im(start + track), ImGui::GetColorU32(ImGuiCol_ButtonHovered), gui.scaled(4));
    canvas.AddLine(im(start), im(now), IM_COL32(150, 120, 68, 255), gui.scaled(4));
    canvas.AddCircleFilled(im(now), knob, accent_color);
    ImGui::SameLine();
}

std::string describe_cell(const World& world, Point cell) {
    const Atom atom = world.grid.get(cell);
    std::string place = fmt::format("{}, {}", cell.x, cell.y);
    if (const float speed = length(world.air.wind_at(cell)) * ticks_per_second; speed >= 1)
        place = fmt::format("wind {:.0f}   {}", speed, place);
    if (const float pressure = pressure_at(world, cell); std::abs(pressure) >= 0.5F)
        place = fmt::format("{:+.0f} kPa   {}", pressure, place);
    if (atom.material == empty_id) return place;
    return fmt::format("{}{}   {:.0f} °C   {}",
                       atom.mode() == Mode::Burning ? "burning "
                       : atom.mode() == Mode::Live  ? "live "
                                                    : "",
                       display_name((*world.materials)[atom.material].name), to_celsius(atom.heat), place);
}

std::string status_of(const Session& session, std::optional<Point> hovered) {
    for (const Storage::Write& job : session.storage.writes())
        if (job.progress > 0) return fmt::format("Encoding the GIF: {:.0f}%", 100 * job.progress);
    if (!session.autosaver.failure().empty()) return "Your work cannot be saved";
    if (session.gif.is_recording()) return fmt::format("Recording a GIF: {} frames", session.gif.frames());
    if (const auto& playback = session.game.playback(); playback && !playback->is_over())
        return fmt::format("Playing a recording: {} left", clock_of(playback->ticks_left()));
    if (hovered && session.game.world().grid.bounds().contains(*hovered))
        return describe_cell(session.game.world(), *hovered);
    return fmt::format("{}: {}", tool(session.editor.toolbox.chosen).name,
                       display_name(session.editor.brush.material));
}

}  // namespace

void TimeBar::draw(Gui& gui, Session& session, FreeArea& space, std::optional<Point> hovered) {
    space.last.y -= gui.begin_bar("time", {space.first.x, space.last.y}, space.last.x - space.first.x, 1);
    playback_buttons(gui, session);
    timeline(gui, session, std::max(gui.scaled(60), ImGui::GetContentRegionAvail().x - gui.scaled(340)));
    dim_text(clock_of(session.game.shown().tick));
    ImGui::SameLine();
    if (!session.game.is_busy()) status_ = status_of(session, hovered);
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(0.0F, ImGui::GetContentRegionAvail().x -
                                                                     ImGui::CalcTextSize(status_.c_str()).x));
    text(status_);
    ImGui::End();
}

}  // namespace scree
