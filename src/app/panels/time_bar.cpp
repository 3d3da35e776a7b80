#include "app/panels/time_bar.hpp"

#include <fmt/format.h>

#include "app/window/icons.hpp"

namespace scree {

namespace {

void speed_menu(const Gui& gui, Game& game) {
    constexpr std::array<const char*, Game::speeds.size()> names{"1/8×", "1/4×", "1/2×", "1×",
                                                                 "2×",   "4×",   "8×"};
    if (flat_button(fmt::format("{}###speed", names.at(game.speed)), game.speed != Game::normal_speed,
                    {std::max(gui.scaled(44), icon_button_width()), 0}))
        ImGui::OpenPopup("speeds");
    key_tooltip("Speed", "Page Up, Page Down");
    ImGui::SameLine();
    if (!begin_popup("speeds")) return;
    for (int index = names.size() - 1; index >= 0; --index)
        if (menu_item(names[index], index == game.speed)) game.speed = index;
    ImGui::EndPopup();
}

}  // namespace

void TimeBar::draw_playback_buttons() {
    flat_button(fmt::format("{}##Rewind", icon::rewind), ticks_.is_rewinding(), {icon_button_width(), 0});
    Gui::current().last_control().is_held = true;
    if (ImGui::IsItemActivated() || ImGui::IsItemDeactivated()) ticks_.hold_rewind(ImGui::IsItemActive());
    key_tooltip("Hold to rewind", "Backspace");
    ImGui::SameLine();
    if (icon_button(game_.paused ? icon::play : icon::pause, "Pause or play", "P or Space", game_.paused))
        game_.toggle_pause();
    ImGui::SameLine();
}

void TimeBar::draw_timeline(Gui& gui, float width) {
    const std::int64_t first = game_.history_range().first_tick;
    const std::int64_t ticks = std::max<std::int64_t>(1, game_.history_range().last_tick - first);
    const float knob = gui.scaled(6);
    const Vec2 start = vec(ImGui::GetCursorScreenPos()) + Vec2{knob, ImGui::GetFrameHeight() / 2};
    const Vec2 track{width - 2 * knob, 0};
    blank_button("Timeline", {width, ImGui::GetFrameHeight()});
    gui.last_control().is_held = true;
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
    if (!gui.is_touch_layout()) draw_playback_buttons();
    action_button(actions_, "One tick");
    speed_menu(gui, game_);
    if (gui.is_touch_layout()) {
        draw_timeline(gui, ImGui::GetContentRegionAvail().x - gui.scaled(4));
        return ImGui::End();
    }
    draw_timeline(gui, std::max(gui.scaled(60), ImGui::GetContentRegionAvail().x - gui.scaled(420)));
    const std::string clock = clock_of(game_.shown().tick);
    label_item(clock, width_of(clock) + 1, ImGui::GetColorU32(ImGuiCol_TextDisabled));
    ImGui::SameLine();
    const float room = ImGui::GetContentRegionAvail().x;
    const float width = std::min(room, width_of(status) + 1);
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + room - width);
    label_item(status, width, ImGui::GetColorU32(ImGuiCol_Text));
    ImGui::End();
}

}  // namespace scree
