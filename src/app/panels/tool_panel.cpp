#include "app/panels/panels.hpp"
#include "scree/files/scenes/lettering.hpp"

namespace scree {

namespace {

/// A tab of the palette. It has the tools from its `first` up to the next group's.
struct ToolGroup {
    const char* name;
    ToolId first;
};
constexpr std::array<ToolGroup, 6> tool_groups{{{"Draw", ToolId::Paint},
                                                {"Bodies", ToolId::Body},
                                                {"Joints", ToolId::Pin},
                                                {"Forces", ToolId::Warm},
                                                {"Look", ToolId::Select},
                                                {"", ToolId::Paste}}};

/// Draws the tabs, and returns the index of the one that has the chosen tool. A click on a tab chooses its
/// first allowed tool.
std::size_t group_tabs(const Challenge& challenge, Editor& editor) {
    const std::size_t count = tool_groups.size() - 1;
    const float width = ImGui::GetContentRegionAvail().x / static_cast<float>(count);
    ToolId& chosen = editor.toolbox.chosen;
    std::size_t shown = 0;
    for (std::size_t group = 0; group < count; ++group) {
        const ToolId end = tool_groups[group + 1].first;
        ToolId first = tool_groups[group].first;
        const bool is_shown =
            (chosen >= first && chosen < end) || (chosen >= ToolId::Paste && end == ToolId::Paste);
        while (first < end && !is_allowed(first, challenge))
            first = static_cast<ToolId>(static_cast<int>(first) + 1);
        if (is_shown) shown = group;
        if (group > 0) ImGui::SameLine(0, 0);
        ImGui::BeginDisabled(first == end);
        if (flat_button(tool_groups[group].name, is_shown, {width, 0})) chosen = first;
        ImGui::EndDisabled();
    }
    return shown;
}

void tool_grid(const Challenge& challenge, Editor& editor, Requests& requests) {
    constexpr int per_row = 3;
    constexpr int rows = 3;
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 2});
    const std::size_t group = group_tabs(challenge, editor);
    ImGui::Separator();
    const float end = ImGui::GetCursorPosY() + rows * ImGui::GetFrameHeightWithSpacing();
    const float width = ImGui::GetContentRegionAvail().x / per_row;
    const int first = static_cast<int>(tool_groups[group].first);
    for (int index = first; index < static_cast<int>(tool_groups[group + 1].first); ++index) {
        const auto id = static_cast<ToolId>(index);
        if ((index - first) % per_row != 0) ImGui::SameLine();
        ImGui::BeginDisabled(!is_allowed(id, challenge));
        ImGui::PushID(index);
        const bool is_chosen = editor.toolbox.chosen == id;
        const Vec2 corner = vec(ImGui::GetCursorScreenPos());
        if (flat_button("##tool", is_chosen, {width, 0})) {
            editor.toolbox.chosen = id;
            requests.focus_text_tool = id == ToolId::Text;
        }
        const float inset = ImGui::GetStyle().FramePadding.y;
        const float indent = ImGui::GetFontSize() + 1.5F * inset;
        const ImU32 color = is_chosen ? accent_color : ImGui::GetColorU32(ImGuiCol_Text);
        fitted_text(tool(id).icon, corner + Vec2{inset, inset}, width, color);
        fitted_text(std::string(tool(id).name), corner + Vec2{indent, inset}, width - indent - 2, color);
        ImGui::PopID();
        ImGui::EndDisabled();
        key_tooltip(tool(id).name, {&tool(id).key, 1}, tool(id).hint);
    }
    ImGui::SetCursorPosY(end);
    ImGui::PopStyleVar();
}

void size_slider(Brush& brush) {
    ImGui::SetNextItemWidth(-1);
    ImGui::SliderInt("##radius", &brush.radius, 0, Settings::largest_radius, "Radius %d",
                     ImGuiSliderFlags_NoInput);
    key_tooltip("Brush size", "Wheel, [ or ]");
}

void coverage_menu(Brush& brush) {
    constexpr std::array names{"Pour around solids", "Draw over everything", "Only into empty space",
                               "Replace one material"};
    int chosen = static_cast<int>(brush.coverage);
    ImGui::SetNextItemWidth(-1);
    if (ImGui::Combo("##coverage", &chosen, names.data(), names.size()))
        brush.coverage = static_cast<Coverage>(chosen);
    key_tooltip("What it draws over", "Shift+A", "Replacing takes the material on which a stroke starts.");
}

void color_options(Brush& brush, bool is_optional) {
    if (color_button("##color", brush.color) && is_optional) brush.is_colored = true;
    ImGui::SameLine();
    if (is_optional)
        ImGui::Checkbox("In this color", &brush.is_colored);
    else
        dim_text("Click to choose. Alt+click picks.");
}

void text_options(Brush& brush, Requests& requests) {
    if (std::exchange(requests.focus_text_tool, false)) focus_next_field();
    ImGui::SetNextItemWidth(-1);
    text_field("##words", brush.words, "Your words");
    ImGui::SetNextItemWidth(-1);
    ImGui::SliderInt("##height", &brush.text_height, 8, 300, "Height %d", ImGuiSliderFlags_NoInput);
    if (const auto letter = missing_letter(brush.words))
        colored_text("The font has Latin, Greek, Cyrillic.", error_color);
}

void clip_options(ActionRunner& actions) {
    for (const char* name :
         {"Copy", "Cut", "Paste", "Rotate the copy", "Mirror the copy", "Keep as a stamp", "Stamps"})
        action_button(actions, name);
    ImGui::NewLine();
}

}  // namespace

void draw_tools(const Gui& gui, const Challenge& challenge, Editor& editor, Requests& requests,
                ActionRunner& actions) {
    tool_grid(challenge, editor, requests);
    const ToolId id = editor.toolbox.chosen;
    Brush& brush = editor.brush;

    // The settings always take the same height, so that the materials below them stay in place.
    const float end = ImGui::GetCursorPosY() + 4 * ImGui::GetFrameHeightWithSpacing() + gui.scaled(6);
    ImGui::Spacing();
    if (uses(id, Setting::Tip)) choice_row(brush.tip, {"Round", "Square", "Spray"}, "Brush shape", "A");
    if (id == ToolId::Text) text_options(brush, requests);
    if (uses(id, Setting::Size)) size_slider(brush);
    if (uses(id, Setting::Coverage)) coverage_menu(brush);
    if (uses(id, Setting::Bodies)) ImGui::Checkbox("As rigid bodies", &brush.makes_bodies);
    if (uses(id, Setting::Color)) color_options(brush, id != ToolId::Tint);
    if (id == ToolId::Select || id == ToolId::Paste) clip_options(actions);
    ImGui::PushTextWrapPos();
    if (end - ImGui::GetCursorPosY() > ImGui::GetFrameHeight())
        dim_text(std::string(tool(id).name) + ". " + std::string(tool(id).hint));
    ImGui::PopTextWrapPos();
    ImGui::SetCursorPosY(std::max(end, ImGui::GetCursorPosY()));
    ImGui::Separator();
}

}  // namespace scree
