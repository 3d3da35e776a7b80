#include "app/panels/touch_bars.hpp"

#include "app/window/icons.hpp"

namespace scree {
namespace {

constexpr int game_buttons = 7;

/// The names of the actions that go with what the player is doing.
std::vector<const char*> context_actions(const Editor& editor) {
    if (editor.has_area())
        return {"Turn the selection", "Flip the selection", "Duplicate the selection", "Copy", "Cut",
                "Delete the selected"};
    if (editor.toolbox.chosen == ToolId::Paste) return {"Rotate the copy", "Mirror the copy", "Cancel"};
    if (editor.toolbox.has_corners() || editor.toolbox.chosen > ToolId::Paste) return {"Cancel"};
    return {};
}

}  // namespace

void TouchBars::toggle_sheet(BottomSheet page) {
    ui_.sheet = ui_.sheet == page ? BottomSheet::Closed : page;
}

void TouchBars::draw_game_buttons(float gap) {
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {gap, 0});
    action_button(actions_, "Menu");
    draw_history_button(game_, actions_, "Undo");
    draw_history_button(game_, actions_, "Redo");
    time_bar_.draw_playback_buttons();
    if (icon_button(icon::recent, "Timeline and speed", "", ui_.show_time_bar))
        ui_.show_time_bar = !ui_.show_time_bar;
    ImGui::SameLine();
    action_button(actions_, "Fit the world");
    ImGui::PopStyleVar();
}

void TouchBars::draw_brush_buttons() {
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    const float room = ImGui::GetContentRegionAvail().x - 2 * icon_button_width();
    const Tool& chosen = tool(editor_.toolbox.chosen);
    if (tile_button(chosen.icon, std::string(chosen.name), ui_.sheet == BottomSheet::Tools,
                    std::floor(room * 0.45F)))
        toggle_sheet(BottomSheet::Tools);
    Gui::current().last_control().label = "Tools";
    ImGui::SameLine();
    const Material* material = game_.catalogue().find(editor_.brush.material);
    if (material_button("Materials", material != nullptr ? *material : empty_material(),
                        ui_.sheet == BottomSheet::Materials,
                        {std::floor(room * 0.55F), ImGui::GetFrameHeight()}))
        toggle_sheet(BottomSheet::Materials);
    ImGui::SameLine();
    if (icon_button(icon::eraser, "Erase", "", editor_.erases)) {
        if (!chosen.can_erase) editor_.choose_tool(ToolId::Paint);
        editor_.erases = !editor_.erases;
    }
    ImGui::SameLine();
    if (icon_button(icon::settings, "Options", "", ui_.sheet == BottomSheet::Options))
        toggle_sheet(BottomSheet::Options);
    ImGui::PopStyleVar();
}

void TouchBars::draw(Gui& gui, FreeArea& space) {
    const float width = space.size().x;
    const bool has_one_bar = width >= gui.scaled(640);
    if (!has_one_bar) {
        space.first.y += gui.begin_bar("game bar", space.first, width, 0);
        draw_game_buttons(
            std::max(0.0F, std::floor((ImGui::GetContentRegionAvail().x - game_buttons * icon_button_width()) /
                                      (game_buttons - 1))));
        ImGui::End();
    }
    space.last.y -= gui.begin_bar("brush bar", {space.first.x, space.last.y}, width, 1);
    if (has_one_bar) draw_game_buttons(width >= gui.scaled(760) ? gui.scaled(8) : 0);
    draw_brush_buttons();
    ImGui::End();
}

void TouchBars::draw_sheet(Gui& gui, const FreeArea& space) {
    if (ui_.sheet == BottomSheet::Closed) return;
    const float width =
        space.is_narrow() ? space.size().x : gui.scaled(ui_.sheet == BottomSheet::Materials ? 600 : 400);
    // The sheet may cover the bars above the world, but never the one that it opens from.
    const float tallest = space.last.y;
    const float height = ui_.sheet == BottomSheet::Materials ? std::min(tallest, gui.scaled(430)) : 0;
    const std::array names{"", "tools sheet", "materials sheet", "options sheet"};
    gui.begin_card(names.at(static_cast<std::size_t>(ui_.sheet)), space.last, {width, height}, {1, 1}, tallest);
    switch (ui_.sheet) {
        case BottomSheet::Tools: draw_tool_grid(game_.shown().challenge, editor_, ui_); break;
        case BottomSheet::Materials: palette_.draw_materials(gui); break;
        default:
            draw_tool_options(editor_, ui_, actions_);
            ImGui::Separator();
            draw_guide_options(editor_, ui_);
            draw_material_options();
    }
    ImGui::End();
}

void TouchBars::draw_material_options() {
    ImGui::Separator();
    const std::string name = editor_.brush.material;
    if (bool is_favorite = editor_.is_favorite(name); checkbox("Favorite", is_favorite))
        editor_.toggle_favorite(name);
    ImGui::SameLine(0, ImGui::GetFontSize());
    if (!button("About the material")) return;
    ui_.show_material_page = true;
    ui_.sheet = BottomSheet::Closed;
}

void TouchBars::draw_context_row(Gui& gui, FreeArea& space) {
    const std::vector<const char*> names = context_actions(editor_);
    if (names.empty()) return;
    const float margin = gui.scaled(4);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {margin, gui.scaled(2)});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {gui.scaled(2), 0});
    gui.begin_card("context row", {(space.first.x + space.last.x) / 2, space.last.y - margin}, {}, {0.5F, 1},
                   space.size().y);
    space.last.y -= ImGui::GetWindowHeight() + margin;
    if (editor_.toolbox.has_corners()) {
        // This is the action of the Enter key, which closes a polygon if one is open.
        if (primary_button("Close the polygon")) actions_.run(action_named("Pick up, or throw"));
        ImGui::SameLine();
    }
    for (const char* name : names)
        action_button(actions_, name, names.size() == 1 ? Label::Shown : Label::Hidden);
    ImGui::End();
    ImGui::PopStyleVar(2);
}

}  // namespace scree
