#include "app/panels/panels.hpp"
#include "scree/files/scenes/lettering.hpp"

namespace scree {

namespace {

void tool_grid(Session& session) {
    Toolbox& toolbox = session.toolbox;
    constexpr int per_row = 8;
    const float width = (ImGui::GetContentRegionAvail().x - (per_row - 1)) / per_row;
    for (int index = 0; index < static_cast<int>(ToolId::Paste); ++index) {
        const auto id = static_cast<ToolId>(index);
        if (index % per_row != 0) ImGui::SameLine(0, 1);
        ImGui::BeginDisabled(!is_allowed(id, session.world().challenge));
        if (flat_button(tool(id).icon, toolbox.chosen == id, {width, 0})) {
            toolbox.chosen = id;
            session.requests.typing = id == ToolId::Text;
        }
        ImGui::EndDisabled();
        key_tooltip(tool(id).name, {&tool(id).key, 1}, tool(id).hint);
    }
}

void size_slider(Brush& brush) {
    ImGui::SetNextItemWidth(-1);
    ImGui::SliderInt("##radius", &brush.radius, 0, Settings::largest_radius, "Radius %d",
                     ImGuiSliderFlags_NoInput);
    key_tooltip("Brush size", "Wheel, [ or ]");
}

void coverage_menu(Brush& brush) {
    constexpr std::array names{"Pour around solids", "Paint over everything", "Only into empty space",
                               "Replace one material"};
    int chosen = static_cast<int>(brush.coverage);
    ImGui::SetNextItemWidth(-1);
    if (ImGui::Combo("##coverage", &chosen, names.data(), names.size()))
        brush.coverage = static_cast<Coverage>(chosen);
    key_tooltip("What it paints over", "Shift+A", "Replacing takes the material on which a stroke starts.");
}

void text_options(Session& session) {
    Brush& brush = session.brush;
    if (std::exchange(session.requests.typing, false)) take_keys_next();
    ImGui::SetNextItemWidth(-1);
    text_field("##words", brush.words, "Your words");
    ImGui::SetNextItemWidth(-1);
    ImGui::SliderInt("##height", &brush.text_height, 8, 300, "Height %d", ImGuiSliderFlags_NoInput);
    if (const auto letter = missing_letter(brush.words))
        colored_text("The font has Latin, Greek, Cyrillic.", error_color);
}

void clip_options(Session& session) {
    for (const char* name :
         {"Copy", "Cut", "Paste", "Rotate the copy", "Mirror the copy", "Keep as a stamp", "Stamps"})
        action_button(session, name);
    ImGui::NewLine();
}

}  // namespace

void draw_tools(const Gui& gui, Session& session) {
    tool_grid(session);
    const ToolId id = session.toolbox.chosen;
    Brush& brush = session.brush;

    // Always as high, so that the materials stay where they are.
    const float end = ImGui::GetCursorPosY() + 3 * ImGui::GetFrameHeightWithSpacing() + gui.scaled(6);
    ImGui::Spacing();
    if (uses(id, Setting::Tip)) choice_row(brush.tip, {"Round", "Square", "Spray"}, "Brush shape", "A");
    if (id == ToolId::Text) text_options(session);
    if (uses(id, Setting::Size)) size_slider(brush);
    if (uses(id, Setting::Coverage)) coverage_menu(brush);
    if (uses(id, Setting::Bodies)) ImGui::Checkbox("As rigid bodies", &brush.makes_bodies);
    if (id == ToolId::Select || id == ToolId::Paste) clip_options(session);
    ImGui::PushTextWrapPos();
    if (end - ImGui::GetCursorPosY() > ImGui::GetFrameHeight())
        dim_text(std::string(tool(id).name) + ". " + std::string(tool(id).hint));
    ImGui::PopTextWrapPos();
    ImGui::SetCursorPosY(std::max(end, ImGui::GetCursorPosY()));
    ImGui::Separator();
}

}  // namespace scree
