#include "app/dialogs/dialogs.hpp"
#include "app/tools/tools.hpp"
#include "app/window/icons.hpp"

namespace scree {

namespace {

using Row = std::pair<std::string, std::string>;

std::vector<Row> help_rows() {
    std::vector<Row> rows{{"Left drag", "Use the tool"},
                          {"Right drag", "Erase in the tool's shape"},
                          {"Shift+drag", "Line"},
                          {"Ctrl+drag", "Rectangle"},
                          {"Ctrl+Shift+click", "Flood fill"},
                          {"Alt+click", "Pick a material"},
                          {"Wheel", "Brush size"},
                          {"Ctrl+wheel", "Zoom"},
                          {"Middle drag", "Pan"},
                          {"Arrows", "Steer, pan or nudge"},
                          {"0", "Hold, and the player sprays"},
                          {"Backspace", "Hold to rewind"},
                          {"1 to 9", "Favorite materials"}};
    for (const Tool& each : tools()) {
        if (each.key == 0) continue;
        const std::string key(1, each.key);
        if (const auto row = std::ranges::find(rows, key, &Row::first); row != rows.end())
            row->second += ", " + std::string(each.name);
        else
            rows.emplace_back(key, each.name);
    }
    for (Row& row : rows)
        if (row.first == "J") row.second = "Joints, in turn";
    for (const Action& action : actions())
        if (!action.name.empty()) rows.emplace_back(action.keys, action.name);
    return rows;
}

std::vector<Row> gesture_rows() {
    return {{"One finger", "Use the tool"},
            {"Two fingers", "Zoom and pan"},
            {"Long press", "On a button, tell what it does"},
            {icon::eraser, "Erase in the tool's shape"},
            {icon::settings, "The tool's options, the grid and the mirror"},
            {icon::rewind, "Hold to rewind"},
            {"The clock", "The timeline and the speed"},
            {icon::fit, "Show the whole world, or fill the screen"},
            {icon::menu, "All else"}};
}

void draw_rows(const Gui& gui, const char* name, const std::vector<Row>& rows) {
    const std::size_t columns =
        std::max(1, static_cast<int>(ImGui::GetContentRegionAvail().x / gui.scaled(285)));
    if (!ImGui::BeginTable(name, static_cast<int>(2 * columns))) return;
    for (std::size_t column = 0; column < 2 * columns; ++column)
        ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthStretch, column % 2 == 0 ? 2 : 3);
    const std::size_t lines = (rows.size() + columns - 1) / columns;
    for (std::size_t line = 0; line < lines; ++line) {
        ImGui::TableNextRow();
        for (std::size_t index = line; index < rows.size(); index += lines) {
            ImGui::TableNextColumn();
            colored_text(rows[index].first, accent_color);
            ImGui::TableNextColumn();
            text(rows[index].second);
        }
    }
    ImGui::EndTable();
}

}  // namespace

void draw_help(Gui& gui, UiState& ui) {
    begin_dialog(gui, ui, "Help", {930, 680});
    if (gui.is_touch_layout()) {
        draw_rows(gui, "gestures", gesture_rows());
        ImGui::Spacing();
        heading("With a mouse and keys");
    }
    draw_rows(gui, "keys", help_rows());
    end_panel();
}

}  // namespace scree
