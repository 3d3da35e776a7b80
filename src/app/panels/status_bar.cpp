#include <fmt/format.h>

#include "app/panels/panels.hpp"
#include "scree/files/scene_file.hpp"

namespace scree {
namespace {

bool button(const char* label, std::string_view hint) {
    const bool clicked = ImGui::Button(label);
    tooltip(hint);
    ImGui::SameLine();
    return clicked;
}

void scene_menu(Session& session) {
    if (button("Scenes", "Open one of the scenes that come with Scree")) ImGui::OpenPopup("scenes");
    if (!ImGui::BeginPopup("scenes")) return;
    for (const std::string& name : builtin_scene_names()) {
        std::string label = name;
        std::ranges::replace(label, '_', ' ');
        if (ImGui::Selectable(label.c_str())) session.open(builtin_scene(name, session.materials()));
    }
    ImGui::EndPopup();
}

std::string describe_cell(const World& world, Point cell) {
    const Atom atom = world.grid.get(cell);
    return fmt::format("{}{}   {:.0f} °C   {}, {}", atom.mode() == Mode::Burning ? "burning " : "",
                       (*world.materials)[atom.material].name, to_celsius(atom.heat), cell.x, cell.y);
}

}  // namespace

void draw_status_bar(Gui& gui, Session& session, Room& room, std::optional<Point> hovered) {
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {gui.scaled(10), gui.scaled(4)});
    const float height = ImGui::GetFrameHeight() + gui.scaled(8);
    room.last.y -= height;
    gui.begin_panel("status", {room.first.x, room.last.y}, {room.last.x - room.first.x, height});
    ImGui::PopStyleVar();

    scene_menu(session);
    if (button(session.paused ? "Play###pause" : "Pause###pause", "P or Space"))
        session.paused = !session.paused;
    if (button("Step", "One tick: the . key")) session.step();
    if (button("Reset", "Back to the scene as it was opened: R")) session.reset();
    if (button("Clear", "Empty the world: C")) session.clear();
    if (button("Help", "F1")) session.show_help = !session.show_help;
    dim_text(fmt::format("   {}", tool_labels[static_cast<std::size_t>(session.toolbox.tool)].name));
    ImGui::SameLine();
    text(session.brush.material);

    if (hovered && session.world().grid.bounds().contains(*hovered)) {
        const std::string description = describe_cell(session.world(), *hovered);
        ImGui::SameLine();
        const float spare = ImGui::GetContentRegionAvail().x - ImGui::CalcTextSize(description.c_str()).x;
        ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(spare, 0.0F));
        text(description);
    }
    ImGui::End();
}

}  // namespace scree
