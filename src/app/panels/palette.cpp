#include <fmt/format.h>

#include <algorithm>

#include "app/panels/panels.hpp"

namespace scree {
namespace {

constexpr float palette_width = 272;

std::string display_name(std::string name) {
    std::ranges::replace(name, '_', ' ');
    return name;
}

void describe(const Material& material, float wrap_width) {
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(wrap_width);
    text(display_name(material.name));
    ImGui::SameLine();
    dim_text(fmt::format("  {}, {:g} kg/m³", name_of(material.behavior), material.density));
    if (!material.description.empty()) text(material.description);
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

/// Drawn by hand, since ImGui would read a "##" in a label as markup.
bool swatch(const Gui& gui, const Material& material, bool chosen, float width) {
    const Vec2 corner = vec(ImGui::GetCursorScreenPos());
    const Vec2 size{width, gui.scaled(21)};
    const bool clicked = ImGui::InvisibleButton("swatch", im(size));
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    if (chosen || ImGui::IsItemHovered())
        canvas.AddRectFilled(im(corner), im(corner + size), ImGui::GetColorU32(ImGuiCol_ButtonHovered),
                             gui.scaled(4));
    const Vec2 inset{gui.scaled(3), gui.scaled(3)};
    const ImU32 first = im(material.colors[0]);
    const ImU32 second = im(material.colors[1]);
    canvas.AddRectFilledMultiColor(im(corner + inset), im(corner + Vec2{size.y, size.y} - inset), first, first,
                                   second, second);
    const ImVec4 clip{corner.x, corner.y, corner.x + size.x, corner.y + size.y};
    canvas.AddText(nullptr, 0, im(corner + Vec2{size.y + inset.x, inset.y}),
                   chosen ? accent_color : ImGui::GetColorU32(ImGuiCol_Text),
                   display_name(material.name).c_str(), nullptr, 0, &clip);
    if (ImGui::IsItemHovered()) describe(material, gui.scaled(300));
    return clicked;
}

void list_category(const Gui& gui, Session& session, const std::string& category) {
    ImGui::Dummy({0, gui.scaled(4)});
    dim_text(display_name(category));
    const float width = std::max(1.0F, ImGui::GetContentRegionAvail().x / 2);
    bool second_column = false;
    for (const MaterialId id : session.materials().listed()) {
        const Material& material = session.materials()[id];
        if (material.category != category) continue;
        if (second_column) ImGui::SameLine();
        second_column = !second_column;
        ImGui::PushID(id);
        if (swatch(gui, material, material.name == session.brush.material, width))
            session.brush.material = material.name;
        ImGui::PopID();
    }
}

std::vector<std::string> categories_of(const MaterialTable& materials) {
    std::vector<std::string> categories;
    for (const MaterialId id : materials.listed())
        if (std::ranges::count(categories, materials[id].category) == 0)
            categories.push_back(materials[id].category);
    return categories;
}

/// A button for each category, and returns the one that was clicked.
std::optional<std::string> category_buttons(const std::vector<std::string>& categories) {
    constexpr std::size_t per_row = 4;
    std::optional<std::string> clicked;
    for (std::size_t i = 0; i < categories.size(); ++i) {
        if (i % per_row != 0) ImGui::SameLine();
        ImGui::PushID(static_cast<int>(i));
        if (ImGui::SmallButton(display_name(categories[i]).c_str())) clicked = categories[i];
        ImGui::PopID();
    }
    return clicked;
}

void tool_buttons(Toolbox& toolbox) {
    constexpr std::size_t per_row = 5;
    const float width =
        (ImGui::GetContentRegionAvail().x - (per_row - 1) * ImGui::GetStyle().ItemSpacing.x) / per_row;
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, ImGui::GetStyle().FramePadding.y});
    for (std::size_t i = 0; i < tool_labels.size(); ++i) {
        if (i % per_row != 0) ImGui::SameLine();
        const auto tool = static_cast<Tool>(i);
        ImGui::PushStyleColor(ImGuiCol_Text,
                              toolbox.tool == tool ? accent_color : ImGui::GetColorU32(ImGuiCol_Text));
        if (ImGui::Button(tool_labels[i].name, {width, 0})) toolbox.tool = tool;
        ImGui::PopStyleColor();
        tooltip(tool_labels[i].hint);
    }
    ImGui::PopStyleVar();
}

}  // namespace

void draw_palette(Gui& gui, Session& session, Room& room) {
    const float width = std::min(gui.scaled(palette_width), (room.last.x - room.first.x) * 0.4F);
    gui.begin_panel("palette", room.first, {width, room.last.y - room.first.y});
    room.first.x += width;

    tool_buttons(session.toolbox);
    ImGui::SetNextItemWidth(-1);
    ImGui::SliderInt("##radius", &session.brush.radius, 0, Brush::largest_radius, "brush radius %d",
                     ImGuiSliderFlags_NoInput);
    tooltip("Wheel, or [ and ]");
    const std::vector<std::string> categories = categories_of(session.materials());
    const std::optional<std::string> jump_to = category_buttons(categories);

    ImGui::BeginChild("materials");
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, gui.scaled(1)});
    for (const std::string& category : categories) {
        if (category == jump_to) ImGui::SetScrollY(ImGui::GetCursorPosY());
        list_category(gui, session, category);
    }
    ImGui::PopStyleVar();
    ImGui::EndChild();
    ImGui::End();
}

}  // namespace scree
