#include "app/widgets/text.hpp"

#include <imgui_internal.h>
#include <ranges>

namespace scree {
namespace {

/// Whether the current window is as wide as its contents need, so that it has no edge to wrap at.
bool has_free_width() {
    const ImGuiWindow& window = *ImGui::GetCurrentWindowRead();
    return (window.Flags & ImGuiWindowFlags_AlwaysAutoResize) != 0 || window.AutoFitFramesX > 0;
}

float widest_free_text() {
    return std::min(Gui::current().scaled(360), Gui::size().x - Gui::current().scaled(40));
}

}  // namespace

void wrap_for(float width) {
    const ImGuiWindow& window = *ImGui::GetCurrentWindowRead();
    const bool is_at_start =
        window.DC.CursorPos.x < window.Pos.x + window.DC.Indent.x + window.DC.ColumnsOffset.x + 1;
    if (!is_at_start && !has_free_width() && ImGui::GetContentRegionAvail().x + 1 < width) ImGui::NewLine();
}

float width_of(std::string_view words) {
    return words.empty() ? 0 : ImGui::CalcTextSize(words.data(), words.data() + words.size()).x;
}

void text(std::string_view words) {
    constexpr float narrowest_column = 140;
    std::string shown = truncated_for_display(words);
    const float own_edge = ImGui::GetCurrentWindowRead()->DC.TextWrapPos;
    if (own_edge < 0) wrap_for(std::min(width_of(shown), Gui::current().scaled(narrowest_column)));
    ImGui::PushTextWrapPos(own_edge >= 0 ? own_edge : has_free_width() ? widest_free_text() : 0);
    ImGui::TextUnformatted(shown.c_str());
    ImGui::PopTextWrapPos();
    Gui::current().note_item(std::move(shown)).is_caption = true;
}

void dim_text(std::string_view words) {
    colored_text(words, ImGui::GetColorU32(ImGuiCol_TextDisabled));
}

void colored_text(std::string_view words, ImU32 color) {
    ImGui::PushStyleColor(ImGuiCol_Text, color);
    text(words);
    ImGui::PopStyleColor();
}

void heading(std::string_view words) {
    ImGui::PushFont(ImGui::GetIO().Fonts->Fonts.back());
    text(words);
    ImGui::PopFont();
}

bool draw_label(ImDrawList& canvas, const std::string& words, Vec2 corner, Vec2 size, ImU32 color) {
    const float width = std::max(1.0F, size.x);
    const ImVec4 clip{corner.x, corner.y, corner.x + width + 1, corner.y + size.y};
    float longest_word = 0;
    for (const auto word : std::views::split(words, ' '))
        longest_word = std::max(longest_word, width_of(std::string_view(word.begin(), word.end())));
    for (const float scale : {1.0F, 0.93F, 0.86F, 0.79F, 0.72F}) {
        const float font_size = ImGui::GetFontSize() * scale;
        const float height = ImGui::GetFont()->CalcTextSizeA(font_size, FLT_MAX, width, words.c_str()).y;
        if (longest_word * scale > width || height > size.y + 0.5F) continue;
        canvas.AddText(nullptr, font_size, {corner.x, std::round(corner.y + (size.y - height) / 2)}, color,
                       words.c_str(), nullptr, width, &clip);
        return true;
    }
    ImGui::PushStyleColor(ImGuiCol_Text, color);
    ImGui::RenderTextEllipsis(&canvas, {corner.x, corner.y + (size.y - ImGui::GetFontSize()) / 2},
                              {clip.z, clip.w}, clip.z, clip.z, words.c_str(), nullptr, nullptr);
    ImGui::PopStyleColor();
    return false;
}

void label_item(const std::string& words, float width, ImU32 color) {
    const Vec2 corner = vec(ImGui::GetCursorScreenPos());
    const Vec2 size{width, ImGui::GetFrameHeight()};
    ImGui::Dummy(im(size));
    Control& caption = Gui::current().note_item(truncated_for_display(words));
    caption.is_caption = true;
    caption.is_cut = !draw_label(*ImGui::GetWindowDrawList(), caption.label, corner, size, color);
}

bool begin_tooltip() {
    const Gui& gui = Gui::current();
    if (gui.hover() == Gui::Hover::Silent || !ImGui::IsItemHovered()) return false;
    if (gui.hover() == Gui::Hover::Finger) {
        // With this pivot the tooltip stays on the screen, wherever along its width the finger is.
        const Vec2 finger = vec(ImGui::GetMousePos());
        const bool is_above = finger.y > Gui::size().y / 2;
        ImGui::SetNextWindowPos(
            {finger.x, finger.y + gui.scaled(is_above ? -Gui::finger_size : Gui::finger_size)},
            ImGuiCond_Always, {finger.x / Gui::size().x, is_above ? 1.0F : 0.0F});
    }
    ImGui::BeginTooltip();
    return true;
}

void tooltip(std::string_view words) {
    key_tooltip(words, "");
}

void key_tooltip(std::string_view name, std::string_view keys, std::string_view more) {
    ImGui::PushStyleVar(ImGuiStyleVar_Alpha, 1);  // The tooltip is opaque even over a dimmed button.
    if (begin_tooltip()) {
        text(name);
        if (!keys.empty() && !Gui::current().is_touch_layout()) {
            ImGui::SameLine(0, ImGui::GetFontSize());
            ImGui::PushTextWrapPos(FLT_MAX);
            colored_text(keys, accent_color);
            ImGui::PopTextWrapPos();
        }
        if (!more.empty()) dim_text(more);
        ImGui::EndTooltip();
    }
    ImGui::PopStyleVar();
}

}  // namespace scree
