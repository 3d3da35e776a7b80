#include "app/dialogs/dialogs.hpp"
#include "app/tools/tools.hpp"

namespace scree {

namespace {

using Row = std::pair<std::string, std::string>;

std::vector<Row> help_rows() {
    std::vector<Row> rows{{"Left drag", "Use the tool"},
                          {"Right drag", "Erase"},
                          {"Shift+drag", "Line"},
                          {"Ctrl+drag", "Rectangle"},
                          {"Ctrl+Shift+click", "Flood fill"},
                          {"Alt+click", "Pick a material"},
                          {"Wheel", "Brush size"},
                          {"Ctrl+wheel", "Zoom"},
                          {"Middle drag", "Pan"},
                          {"Arrows", "Player, machines, camera"},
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

}  // namespace

void draw_help(Gui& gui, UiState& ui) {
    begin_dialog(gui, ui, "Mouse and keys", {930, 640});
    const std::vector<Row> rows = help_rows();
    const std::size_t columns =
        std::max(1, static_cast<int>(ImGui::GetContentRegionAvail().x / gui.scaled(285)));
    const std::size_t lines = (rows.size() + columns - 1) / columns;
    for (std::size_t line = 0; line < lines; ++line) {
        for (std::size_t column = 0; column < columns && column * lines + line < rows.size(); ++column) {
            const float left = gui.scaled(18 + 298 * static_cast<float>(column));
            if (column > 0) ImGui::SameLine(left);
            colored_text(rows[column * lines + line].first, accent_color);
            ImGui::SameLine(left + gui.scaled(112));
            text(rows[column * lines + line].second);
        }
    }
    ImGui::End();
}

}  // namespace scree
