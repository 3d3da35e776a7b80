#include <fmt/format.h>

#include "app/panels/panels.hpp"
#include "app/window/icons.hpp"

namespace scree {

namespace {

void divider(const Gui& gui) {
    const Vec2 at = vec(ImGui::GetCursorScreenPos()) + Vec2{gui.scaled(5), gui.scaled(4)};
    ImGui::GetWindowDrawList()->AddLine(im(at), {at.x, at.y + ImGui::GetFontSize()},
                                        ImGui::GetColorU32(ImGuiCol_Separator));
    ImGui::Dummy({gui.scaled(11), 0});
    ImGui::SameLine();
}

void view_button(const ViewOptions& view, ActionRunner& actions, Label label) {
    const std::string_view mode = view.mode == ViewMode::Normal ? "" : legend_of(view.mode).name;
    const Action& action = action_named("View mode");
    if (flat_button(fmt::format("{}{}{}###view", icon::eye, mode.empty() ? "" : "  ",
                                label == Label::Shown ? mode : ""),
                    view.mode != ViewMode::Normal))
        actions.run(action);
    key_tooltip(action.name, action.keys, "Normal, heat, velocity, pressure, wind.");
    ImGui::SameLine();
}

}  // namespace

void draw_toolbar(Gui& gui, const Game& game, const ViewOptions& view, ActionRunner& actions, FreeArea& space) {
    const auto begin_row = [&](const char* name) {
        space.first.y += gui.begin_bar(name, space.first, space.last.x - space.first.x, 0);
        ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {gui.scaled(1), 0});
    };
    const auto end_row = [] {
        ImGui::PopStyleVar();
        ImGui::End();
    };
    // A tablet that is held upright gets two rows, which leaves room for labels.
    const bool has_two_rows = Gui::size().x < gui.scaled(980) && Gui::size().y > Gui::size().x;
    const Label label = Gui::size().x >= gui.scaled(has_two_rows ? 700 : 1270) ? Label::Shown : Label::Hidden;
    begin_row("toolbar");
    action_button(actions, "Palette");
    divider(gui);
    for (const char* name : {"Gallery", "Challenges", "New", "Open", "Save"})
        action_button(actions, name, label);
    action_button(actions, "Share");
    divider(gui);
    const auto button_if = [&](bool enabled, const char* name) {
        ImGui::PushStyleVar(ImGuiStyleVar_Alpha, enabled ? 1 : 0.35F);
        action_button(actions, name);
        ImGui::PopStyleVar();
    };
    button_if(game.history_range().can_undo, "Undo");
    button_if(game.history_range().can_redo, "Redo");
    for (const char* name : {"Reset", "Clear"}) action_button(actions, name, label);
    divider(gui);
    if (has_two_rows) {
        end_row();
        begin_row("second toolbar");
    }
    for (const char* name : {"Zoom out", "Zoom in", "Fit the world", "Full screen"})
        action_button(actions, name);
    view_button(view, actions, label);
    action_button(actions, "Day, dusk or night");
    action_button(actions, "Mute");
    divider(gui);
    action_button(actions, "Screenshot");
    action_button(actions, "Record a GIF");
    divider(gui);
    action_button(actions, "Stamps");
    action_button(actions, "About the material");
    action_button(actions, "Material editor");
    action_button(actions, "Mods");
    if (!platform::is_browser()) action_button(actions, "GPU engine");
    action_button(actions, "Make a challenge");

    ImGui::SetCursorPosX(std::max(ImGui::GetCursorPosX(), ImGui::GetWindowContentRegionMax().x -
                                                              gui.scaled(label == Label::Shown ? 102 : 60)));
    action_button(actions, "Settings");
    action_button(actions, "Help", label);
    end_row();
}

}  // namespace scree
