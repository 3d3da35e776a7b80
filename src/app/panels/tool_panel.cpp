#include <fmt/format.h>

#include "app/panels/panels.hpp"
#include "app/window/icons.hpp"
#include "scree/game/lettering.hpp"
#include "scree/world/materials/material_keys.hpp"

namespace scree {

namespace {

/// The tabs of the palette. Each has the tools from its first one up to the next tab's.
constexpr std::array group_names{"Draw", "Bodies", "Joints", "Forces", "Other"};
constexpr std::array first_tools{ToolId::Paint, ToolId::Body,   ToolId::Pin,
                                 ToolId::Warm,  ToolId::Select, ToolId::Paste};

/// Draws the tabs, and returns the index of the one that has the chosen tool. A click on a tab chooses its
/// first allowed tool.
std::size_t group_tabs(const Challenge& challenge, Editor& editor) {
    const std::vector<float> widths = row_widths(group_names, 0);
    const ToolId chosen = std::min(editor.toolbox.chosen, ToolId::Pan);
    std::size_t shown = 0;
    for (std::size_t group = 0; group < group_names.size(); ++group) {
        const ToolId end = first_tools[group + 1];
        ToolId first = first_tools[group];
        const bool is_shown = chosen >= first && chosen < end;
        while (first < end && !is_allowed(first, challenge))
            first = static_cast<ToolId>(static_cast<int>(first) + 1);
        if (is_shown) shown = group;
        if (group > 0) ImGui::SameLine(0, 0);
        ImGui::BeginDisabled(first == end);
        if (flat_button(group_names[group], is_shown, {widths[group], 0})) editor.choose_tool(first);
        ImGui::EndDisabled();
    }
    return shown;
}

std::string hint_for(const Tool& shown, const UiState& ui) {
    return ui.is_touch_layout || shown.shortcut.empty() ? std::string(shown.hint)
                                                        : fmt::format("{} {}", shown.hint, shown.shortcut);
}

void color_options(Brush& brush, bool is_optional) {
    if (color_button(brush.color)) {
        brush.is_colored = brush.is_colored || is_optional;
        brush.washes = false;
    }
    ImGui::SameLine();
    is_optional ? checkbox("In this color", brush.is_colored) : checkbox("Wash paint off", brush.washes);
}

void text_options(Brush& brush, Requests& requests) {
    if (std::exchange(requests.focus_text_tool, false)) focus_next_field();
    text_field("Words", brush.words, "Your words");
    slider("Height", brush.text_height, {8, 300});
    if (missing_letter(brush.words)) colored_text("The font has Latin, Greek, Cyrillic.", error_color);
}

void action_row(ActionRunner& actions, std::initializer_list<const char*> names) {
    for (const char* name : names) action_button(actions, name);
    ImGui::NewLine();
}

void area_options(Editor& editor, ActionRunner& actions) {
    action_row(actions, {"Copy", "Cut", "Paste", "Keep as a stamp", "Stamps"});
    if (!editor.has_area()) return;
    action_row(actions,
               {"Turn the selection", "Flip the selection", "Duplicate the selection", "Delete the selected"});
    if (tile_button(icon::fill, "Make it " + display_name(editor.brush.material), false,
                    ImGui::GetContentRegionAvail().x))
        editor.area.convert(editor.brush.material, std::nullopt);
    tooltip("Turns all that is selected into the chosen material");
    const float half = std::floor((ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x) / 2);
    if (tile_button(icon::heat, "Bring it to", false, half))
        editor.area.convert(std::nullopt, editor.brush.celsius);
    tooltip("Gives all that is selected this temperature");
    ImGui::SameLine();
    dragged_number("Temperature", editor.brush.celsius, 2, {coldest_celsius, hottest_celsius}, "%.0f °C");
}

}  // namespace

void draw_tool_grid(const Challenge& challenge, Editor& editor, UiState& ui) {
    constexpr int per_row = 3;
    constexpr int rows = 3;
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 2});
    const std::size_t group = group_tabs(challenge, editor);
    ImGui::Separator();
    const float end = ImGui::GetCursorPosY() + rows * ImGui::GetFrameHeightWithSpacing();
    const float width = std::floor(ImGui::GetContentRegionAvail().x / per_row);
    const int first = static_cast<int>(first_tools[group]);
    for (int index = first; index < static_cast<int>(first_tools[group + 1]); ++index) {
        const auto id = static_cast<ToolId>(index);
        if ((index - first) % per_row != 0) ImGui::SameLine();
        ImGui::BeginDisabled(!is_allowed(id, challenge));
        if (tile_button(tool(id).icon, std::string(tool(id).name), editor.toolbox.chosen == id, width)) {
            editor.choose_tool(id);
            ui.sheet = BottomSheet::Closed;
            if (id == ToolId::Text) ui.ask_for_words();
        }
        ImGui::EndDisabled();
        key_tooltip(tool(id).name, {&tool(id).key, 1}, hint_for(tool(id), ui));
    }
    ImGui::Dummy({0, std::max(0.0F, end - ImGui::GetCursorPosY() - 2)});
    ImGui::PopStyleVar();
}

void draw_tool_options(Editor& editor, UiState& ui, ActionRunner& actions) {
    constexpr std::array coverage_labels{"Pour around solids", "Draw over everything", "Only into empty space",
                                         "Replace one material"};
    const ToolId id = editor.toolbox.chosen;
    Brush& brush = editor.brush;
    // In the palette the options always take the same height, so that the materials below them stay in place.
    const float end = ImGui::GetCursorPosY() + 4 * ImGui::GetFrameHeightWithSpacing();
    if (uses(id, Setting::Tip)) choice_row(brush.tip, {"Round", "Square", "Spray"}, "Brush shape", "A");
    if (id == ToolId::Text) text_options(brush, ui.requests);
    if (uses(id, Setting::Size)) {
        slider("Radius", brush.radius, {0, Settings::largest_radius});
        key_tooltip("Brush size", "Wheel, [ or ]");
    }
    if (uses(id, Setting::Coverage)) {
        choice_menu("What it draws over", brush.coverage, coverage_labels);
        key_tooltip("What it draws over", "Shift+A", "Replacing takes the material on which a stroke starts.");
    }
    if (uses(id, Setting::Bodies)) checkbox("As rigid bodies", brush.makes_bodies);
    if (uses(id, Setting::Color)) color_options(brush, id != ToolId::Tint);
    if (id == ToolId::Select) area_options(editor, actions);
    if (id == ToolId::Paste)
        action_row(actions, {"Rotate the copy", "Mirror the copy", "Keep as a stamp", "Stamps"});

    const std::string hint = fmt::format("{}. {}", tool(id).name, hint_for(tool(id), ui));
    const float hint_height =
        ImGui::CalcTextSize(hint.c_str(), nullptr, false, ImGui::GetContentRegionAvail().x).y;
    if (ui.is_touch_layout || ImGui::GetCursorPosY() + hint_height < end) dim_text(hint);
    if (!ui.is_touch_layout) ImGui::SetCursorPosY(std::max(end, ImGui::GetCursorPosY()));
}

void draw_guide_options(Editor& editor, UiState& ui) {
    constexpr std::array grid_labels{"No grid", "4", "8", "16"};
    Guides& guides = editor.guides;
    checkbox("Snapping", guides.snaps);
    key_tooltip("Snapping", "Shift+S", "Lines snap to 45°, and joints to the centers of bodies and to axles.");
    ImGui::SameLine(0, ImGui::GetFontSize());
    checkbox("Magnifier", guides.magnifies);
    key_tooltip("Magnifier", "Shift+Z");
    const std::size_t grid =
        std::ranges::find(Guides::grid_spacings, guides.grid) - Guides::grid_spacings.begin();
    guides.grid =
        Guides::grid_spacings.at(radio_row(grid, grid_labels, "The grid's spacing, in cells", "Shift+G"));
    choice_row(guides.mirror, {"No mirror", "Left-right", "Up-down", "Both"}, "Mirror drawing", "Shift+X");
    if (guides.mirror == Mirror::None || !button("Move the mirror")) return;
    editor.choose_tool_with_hint(ToolId::MirrorAxis);
    ui.sheet = BottomSheet::Closed;
}

}  // namespace scree
