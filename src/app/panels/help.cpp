#include "app/hotkeys.hpp"
#include "app/panels/panels.hpp"

namespace scree {

void draw_help(Gui& gui, Session& session, const Room& room) {
    gui.begin_panel("help", Vec2{room.last.x - gui.scaled(12), room.first.y + gui.scaled(12)}, {}, {1, 0});
    const auto row = [&](std::string_view input, std::string_view does) {
        dim_text(input);
        ImGui::SameLine(gui.scaled(180));
        text(does);
    };
    row("Left drag", "Paint, or flip a switch");
    row("Right drag", "Erase");
    row("Wheel", "Brush size");
    row("Middle click or Alt+click", "Pick a material");
    row("Ctrl+wheel", "Zoom");
    row("Middle drag", "Pan");
    row("Arrows", "Move the player or the camera");
    ImGui::Separator();
    for (const Hotkey& hotkey : hotkeys())
        if (!hotkey.label.empty()) row(hotkey.label, hotkey.does);
    if (ImGui::Button("Close")) session.show_help = false;
    ImGui::End();
}

}  // namespace scree
