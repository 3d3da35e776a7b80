#include "app/panels/time_bar.hpp"

#include <fmt/format.h>

#include "app/window/icons.hpp"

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

}  // namespace

void TimeBar::draw_playback_buttons(const Gui& gui) {
    const Vec2 size{ImGui::GetFrameHeight() * 1.15F, 0};
    flat_button(icon::rewind, ticks_.is_rewinding(), size);
    if (ImGui::IsItemActivated() || ImGui::IsItemDeactivated()) ticks_.hold_rewind(ImGui::IsItemActive());
    key_tooltip("Hold to rewind", "Backspace");
    ImGui::SameLine();
    if (flat_button(fmt::format("{}###pause", game_.paused ? icon::play : icon::pause), game_.paused, size))
        game_.paused = !game_.paused;
    key_tooltip(game_.paused ? "Play" : "Pause", "P or Space");
    ImGui::SameLine();
    action_button(actions_, "One tick");
    speed_menu(gui, game_);
}

void TimeBar::draw_timeline(const Gui& gui, float width) {
    const std::int64_t first = game_.history_range().first_tick;
    const std::int64_t ticks = std::max<std::int64_t>(1, game_.history_range().last_tick - first);
    const float knob = gui.scaled(6);
    const Vec2 start = vec(ImGui::GetCursorScreenPos()) + Vec2{knob, ImGui::GetFrameHeight() / 2};
    const Vec2 track{width - 2 * knob, 0};
    ImGui::InvisibleButton("timeline", {width, ImGui::GetFrameHeight()});
    const std::int64_t pointed =
        first + std::llround(std::clamp((ImGui::GetMousePos().x - start.x) / track.x, 0.0F, 1.0F) *
                             static_cast<double>(ticks));
    if (ImGui::IsItemActive() && std::min(pointed, game_.history_range().last_tick) != game_.shown().tick) {
        game_.travel(pointed);
        hints_.mark_used(Hint::Rewind);
    }
    if (ImGui::IsItemHovered())
        key_tooltip(fmt::format("Travel to {}, tick {}", clock_of(pointed), pointed), "Backspace rewinds");

    const Vec2 now =
        start + track * (static_cast<float>(game_.shown().tick - first) / static_cast<float>(ticks));
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    canvas.AddLine(im(start), im(start + track), ImGui::GetColorU32(ImGuiCol_ButtonHovered), gui.scaled(4));
    canvas.AddLine(im(start), im(now), IM_COL32(150, 120, 68, 255), gui.scaled(4));
    canvas.AddCircleFilled(im(now), knob, accent_color);
    ImGui::SameLine();
}

void TimeBar::draw(Gui& gui, FreeArea& space, const std::string& status) {
    space.last.y -= gui.begin_bar("time", {space.first.x, space.last.y}, space.last.x - space.first.x, 1);
    draw_playback_buttons(gui);
    draw_timeline(gui, std::max(gui.scaled(60), ImGui::GetContentRegionAvail().x - gui.scaled(340)));
    dim_text(clock_of(game_.shown().tick));
    ImGui::SameLine();
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(0.0F, ImGui::GetContentRegionAvail().x -
                                                                     ImGui::CalcTextSize(status.c_str()).x));
    text(status);
    ImGui::End();
}

}  // namespace scree
