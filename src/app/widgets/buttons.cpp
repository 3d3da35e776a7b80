#include "app/widgets/buttons.hpp"

#include <fmt/format.h>
#include <imgui_internal.h>

namespace scree {
namespace {

std::string_view shown_part(std::string_view label) {
    return label.substr(0, label.find("##"));
}

/// The words of a label without its icon, or its hidden name if it shows no words.
std::string name_in(std::string_view label) {
    constexpr std::size_t bytes_of_an_icon = 3;
    std::string_view words = shown_part(label);
    if (words.starts_with('\xEF'))
        words.remove_prefix(std::min(words.size(), words.find_first_not_of(' ', bytes_of_an_icon)));
    return std::string(words.empty() ? label.substr(label.rfind('#') + 1) : words);
}

}  // namespace

bool button(const std::string& label, Vec2 size) {
    const ImVec2 padding = ImGui::GetStyle().FramePadding;
    const float words = width_of(shown_part(label));
    if (size.x == 0) size.x = std::max(words + 2 * padding.x, ImGui::GetFrameHeight());
    wrap_for(size.x > 0 ? size.x : words + 2 * padding.x);
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, padding.y});
    const bool is_clicked = ImGui::Button(label.c_str(), im(size));
    ImGui::PopStyleVar();
    Gui::current().note_item(name_in(label)).is_cut = words > ImGui::GetItemRectSize().x + 0.5F;
    return is_clicked;
}

bool flat_button(const std::string& label, bool on, Vec2 size) {
    ImGui::PushStyleColor(ImGuiCol_Button, on ? chosen_color : 0);
    ImGui::PushStyleColor(ImGuiCol_Text, on ? accent_color : ImGui::GetColorU32(ImGuiCol_Text));
    const bool is_clicked = button(label, size);
    ImGui::PopStyleColor(2);
    return is_clicked;
}

bool primary_button(const std::string& label) {
    ImGui::PushStyleColor(ImGuiCol_Button, accent_color);
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered, IM_COL32(255, 212, 135, 255));
    ImGui::PushStyleColor(ImGuiCol_Text, IM_COL32(30, 24, 14, 255));
    const bool is_clicked = button(label);
    ImGui::PopStyleColor(3);
    return is_clicked;
}

float icon_button_width() {
    return Gui::current().is_touch_layout() ? ImGui::GetFrameHeight()
                                            : std::floor(ImGui::GetFrameHeight() * 1.15F);
}

bool icon_button(const char* icon, std::string_view name, std::string_view keys, bool on) {
    const bool is_clicked = flat_button(fmt::format("{}###{}", icon, name), on, {icon_button_width(), 0});
    key_tooltip(name, keys);
    return is_clicked;
}

bool blank_button(const std::string& name, Vec2 size) {
    wrap_for(size.x);
    ImGui::PushID(name.c_str());
    const bool is_clicked = ImGui::InvisibleButton("button", {std::max(1.0F, size.x), std::max(1.0F, size.y)});
    ImGui::PopID();
    Gui::current().note_item(name);
    return is_clicked;
}

bool tile_button(const char* icon, const std::string& name, bool on, float width) {
    const Gui& gui = Gui::current();
    const Vec2 size{width, ImGui::GetFrameHeight()};
    const bool is_clicked = blank_button(name, size);
    const Vec2 corner = vec(ImGui::GetItemRectMin());
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    if (on || ImGui::IsItemHovered())
        canvas.AddRectFilled(im(corner), im(corner + size),
                             on ? chosen_color : ImGui::GetColorU32(ImGuiCol_ButtonHovered),
                             ImGui::GetStyle().FrameRounding);
    const float inset = gui.scaled(gui.is_touch_layout() ? 8 : 4);
    const float indent = ImGui::GetFontSize() + 1.5F * inset;
    const ImU32 color = on ? accent_color : ImGui::GetColorU32(ImGuiCol_Text);
    draw_label(canvas, icon, corner + Vec2{inset, 0}, {indent, size.y}, color);
    Gui::current().last_control().is_cut =
        !draw_label(canvas, name, corner + Vec2{indent, 0}, {width - indent - gui.scaled(2), size.y}, color);
    return is_clicked;
}

void action_button(ActionRunner& actions, std::string_view name, Label label) {
    const Action& action = action_named(name);
    const bool is_shown = label == Label::Shown;
    if (flat_button(fmt::format("{}{}{}", action.icon, is_shown ? "  " : "##", name), actions.is_on(action),
                    {is_shown ? 0 : icon_button_width(), 0}))
        actions.run(action);
    key_tooltip(name, action.keys);
    ImGui::SameLine();
}

bool checkbox(const std::string& label, bool& is_on) {
    const Gui& gui = Gui::current();
    const std::string words(shown_part(label));
    const float height = ImGui::GetFrameHeight();
    const float side = std::min(height, gui.scaled(24));
    const float indent = side + gui.scaled(6);
    const Vec2 size{words.empty() ? height : indent + width_of(words) + 1, height};
    const bool is_clicked = blank_button(name_in(label), size);
    is_on = is_on != is_clicked;

    const Vec2 corner = vec(ImGui::GetItemRectMin());
    const Vec2 box = corner + Vec2{0, (height - side) / 2};
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    canvas.AddRectFilled(
        im(box), im(box + Vec2{side, side}),
        ImGui::GetColorU32(ImGui::IsItemHovered() ? ImGuiCol_FrameBgHovered : ImGuiCol_FrameBg),
        ImGui::GetStyle().FrameRounding);
    if (is_on)
        ImGui::RenderCheckMark(&canvas, im(box + Vec2{side, side} * (1.0F / 6)), accent_color, side * 2 / 3);
    draw_label(canvas, words, corner + Vec2{indent, 0}, {size.x - indent, height},
               ImGui::GetColorU32(ImGuiCol_Text));
    return is_clicked;
}

bool folding_header(const char* title, bool starts_open) {
    const bool is_open = ImGui::CollapsingHeader(title, starts_open ? ImGuiTreeNodeFlags_DefaultOpen : 0);
    Gui::current().note_item(title);
    return is_open;
}

std::vector<float> row_widths(std::span<const char* const> labels, float gap) {
    const auto count = static_cast<float>(labels.size());
    std::vector<float> widths;
    float needed = (count - 1) * gap;
    for (const char* label : labels) {
        widths.push_back(std::max(width_of(label) + Gui::current().scaled(6), ImGui::GetFrameHeight()));
        needed += widths.back();
    }
    const float line = ImGui::GetContentRegionAvail().x;
    const float share = (line - (count - 1) * gap) / count;
    const bool are_equal = std::ranges::max(widths) <= share;
    // Labels that lack only their padding are squeezed. If they would not fit even then, each gets a line.
    const bool fit = needed - count * Gui::current().scaled(4) <= line;
    for (float& width : widths)
        width = std::floor(are_equal ? share : fit ? width + (line - needed) / count : line);
    return widths;
}

std::size_t radio_row(std::size_t chosen, std::span<const char* const> labels, std::string_view name,
                      std::string_view keys) {
    const std::vector<float> widths = row_widths(labels, ImGui::GetStyle().ItemSpacing.x);
    const std::size_t before = chosen;
    for (std::size_t index = 0; index < labels.size(); ++index) {
        if (index > 0) ImGui::SameLine();
        if (flat_button(labels[index], index == before, {widths[index], 0})) chosen = index;
        ImGui::GetWindowDrawList()->AddRect(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(),
                                            ImGui::GetColorU32(ImGuiCol_Separator),
                                            ImGui::GetStyle().FrameRounding);
        if (!name.empty()) key_tooltip(name, keys);
    }
    return chosen;
}

}  // namespace scree
