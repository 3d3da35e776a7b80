#include "app/widgets/fields.hpp"

#include <fmt/printf.h>
#include <imgui_internal.h>
#include <imgui_stdlib.h>

namespace scree {
namespace {

std::string hidden(const char* name) {
    return std::string("##") + name;
}

/// Gives the next item the rest of the line, unless it has a width already, and returns its width.
float stretch() {
    constexpr float narrowest = 100;
    const float least = Gui::current().is_touch_layout() ? ImGui::GetFrameHeight() : 0;
    const bool has_width = ImGui::CalcItemWidth() != ImGui::GetCurrentWindowRead()->DC.ItemWidth;
    float width = std::max(least, ImGui::CalcItemWidth());
    wrap_for(has_width ? width : Gui::current().scaled(narrowest));
    if (!has_width) width = ImGui::GetContentRegionAvail().x;
    ImGui::SetNextItemWidth(width);
    return width;
}

/// Records the last item as a field that can be typed in. `shown` is the text that it has to show whole.
Control& note_field(const char* name, std::string_view shown, bool is_number) {
    Gui& gui = Gui::current();
    Control& control = gui.note_item(name);
    control.is_cut = width_of(shown) > ImGui::GetItemRectSize().x;
    if (!ImGui::IsItemActive()) return control;
    gui.note_text_field(is_number);
    // The keyboard of a phone takes half of the screen, and may have covered the field.
    if (gui.is_typing() && control.box.bottom > control.panel.bottom) ImGui::SetScrollHereY();
    return control;
}

}  // namespace

void focus_next_field() {
    // ImGui 1.90 finds no field in a window that does not have the focus.
    ImGui::SetWindowFocus();
    ImGui::SetKeyboardFocusHere();
}

bool text_field(const char* name, std::string& words, const char* hint) {
    stretch();
    const bool has_changed =
        ImGui::InputTextWithHint(hidden(name).c_str(), hint, &words, ImGuiInputTextFlags_AutoSelectAll);
    note_field(name, words.empty() ? hint : "", false);
    return has_changed;
}

bool number_field(const char* name, int& number) {
    stretch();
    const bool has_changed = ImGui::InputInt(hidden(name).c_str(), &number, 0);
    note_field(name, "", true);
    return has_changed;
}

bool slider(const char* name, float& value, std::pair<float, float> range, const char* format, Scale scale) {
    const std::string named_format = fmt::format("{}  {}", name, format);
    stretch();
    const bool has_changed = ImGui::SliderFloat(
        hidden(name).c_str(), &value, range.first, range.second, named_format.c_str(),
        ImGuiSliderFlags_AlwaysClamp | (scale == Scale::Logarithmic ? ImGuiSliderFlags_Logarithmic : 0));
    note_field(name, fmt::sprintf(named_format, value), true).is_dragged = true;
    return has_changed;
}

bool slider(const char* name, int& value, std::pair<int, int> range, const char* format) {
    auto exact = static_cast<float>(value);
    slider(name, exact, {static_cast<float>(range.first), static_cast<float>(range.second)}, format);
    return std::exchange(value, static_cast<int>(std::lround(exact))) != std::lround(exact);
}

bool dragged_number(const char* name, double& value, double step, std::pair<double, double> range,
                    const std::string& format) {
    stretch();
    const bool has_changed =
        ImGui::DragScalar(hidden(name).c_str(), ImGuiDataType_Double, &value, static_cast<float>(step),
                          &range.first, &range.second, format.c_str(), ImGuiSliderFlags_AlwaysClamp);
    note_field(name, fmt::sprintf(format, value), true).is_dragged = true;
    tooltip(Gui::current().is_touch_layout() ? "Drag sideways, or tap to type"
                                             : "Drag, or double-click to type");
    return has_changed;
}

bool begin_menu(const char* name, const std::string& shown) {
    Gui& gui = Gui::current();
    const Vec2 size{stretch(), ImGui::GetFrameHeight()};
    const Vec2 corner = vec(ImGui::GetCursorScreenPos());
    // These belong to the panel, which is no longer the current window once the menu is open.
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    gui.note_control(name, corner, corner + size);
    ImGui::SetNextWindowSizeConstraints({size.x, 0},
                                        {Gui::size().x, (Gui::size().y - size.y) / 2 - gui.scaled(6)});
    const bool is_open = ImGui::BeginCombo(hidden(name).c_str(), "", ImGuiComboFlags_NoArrowButton);

    const float inset = gui.scaled(7);
    const float arrow = gui.scaled(4);
    const Vec2 tip = corner + Vec2{size.x - inset - arrow, (size.y + arrow) / 2};
    canvas.AddTriangleFilled(im(tip), im(tip - Vec2{arrow, arrow}), im(tip + Vec2{arrow, -arrow}),
                             ImGui::GetColorU32(ImGuiCol_TextDisabled));
    gui.last_control().is_cut =
        !draw_label(canvas, shown, corner + Vec2{inset, 0}, {size.x - 2 * (inset + arrow), size.y},
                    ImGui::GetColorU32(ImGuiCol_Text));
    return is_open;
}

bool begin_popup(const char* name, float width) {
    const Vec2 largest = Gui::size() - vec(ImGui::GetStyle().WindowPadding);
    ImGui::SetNextWindowSizeConstraints({width, 0}, {width > 0 ? width : largest.x, largest.y});
    return ImGui::BeginPopup(name);
}

bool menu_item(const std::string& words, bool is_chosen) {
    const Vec2 corner = vec(ImGui::GetCursorScreenPos());
    const Vec2 size{std::max(width_of(words) + 1, ImGui::GetFrameHeight()),
                    Gui::current().is_touch_layout() ? ImGui::GetFrameHeight() : ImGui::GetFontSize()};
    ImGui::PushID(words.c_str());
    const bool is_clicked =
        ImGui::Selectable("##item", is_chosen, ImGuiSelectableFlags_SpanAvailWidth, im(size));
    ImGui::PopID();
    if (is_chosen) ImGui::SetItemDefaultFocus();
    Gui::current().note_item(words);
    draw_label(*ImGui::GetWindowDrawList(), words, corner, size, ImGui::GetColorU32(ImGuiCol_Text));
    return is_clicked;
}

bool color_button(Color& color) {
    Gui& gui = Gui::current();
    ImVec4 shares = ImGui::ColorConvertU32ToFloat4(im(color));
    if (ImGui::ColorButton("color", shares, ImGuiColorEditFlags_NoTooltip | ImGuiColorEditFlags_NoDragDrop))
        ImGui::OpenPopup("picker");
    gui.note_item("Color");
    if (!begin_popup("picker")) return false;
    ImGui::SetNextItemWidth(gui.scaled(gui.is_touch_layout() ? 280 : 220));
    const bool has_changed = ImGui::ColorPicker3(
        "##picker", &shares.x,
        ImGuiColorEditFlags_NoSidePreview | ImGuiColorEditFlags_NoSmallPreview | ImGuiColorEditFlags_NoOptions |
            (gui.is_touch_layout() ? ImGuiColorEditFlags_NoInputs : ImGuiColorEditFlags_DisplayHex));
    note_field("Color picker", "", false).is_held = true;
    ImGui::EndPopup();
    const auto channel = [](float share) { return static_cast<std::uint8_t>(std::lround(255 * share)); };
    if (has_changed) color = {channel(shares.x), channel(shares.y), channel(shares.z)};
    return has_changed;
}

}  // namespace scree
