#include "app/panels/widgets.hpp"

#include <fmt/format.h>
#include <glad/gl.h>
#include <imgui_internal.h>
#include <imgui_stdlib.h>

#include "app/window/icons.hpp"

namespace scree {

Image::Image(const Picture& picture) : size_(picture.size()) {
    glGenTextures(1, &texture_);
    glBindTexture(GL_TEXTURE_2D, texture_);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, size_.x, size_.y, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 picture.values().data());
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    for (const GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
        glTexParameteri(GL_TEXTURE_2D, axis, GL_CLAMP_TO_EDGE);
}

Image::~Image() {
    Gui::retire_texture(texture_);
}

ImTextureID Image::id() const {
    return std::bit_cast<ImTextureID>(std::uintptr_t{texture_});
}

bool flat_button(const std::string& label, bool on, Vec2 size) {
    ImGui::PushStyleColor(ImGuiCol_Button, on ? chosen_color : 0);
    ImGui::PushStyleColor(ImGuiCol_Text, on ? accent_color : ImGui::GetColorU32(ImGuiCol_Text));
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding,
                        {size.x > 0 ? 0 : ImGui::GetStyle().FramePadding.x, ImGui::GetStyle().FramePadding.y});
    const bool clicked = ImGui::Button(label.c_str(), im(size));
    ImGui::PopStyleVar();
    ImGui::PopStyleColor(2);
    return clicked;
}

bool primary_button(const char* label) {
    ImGui::PushStyleColor(ImGuiCol_Button, accent_color);
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered, IM_COL32(255, 212, 135, 255));
    ImGui::PushStyleColor(ImGuiCol_Text, IM_COL32(30, 24, 14, 255));
    const bool clicked = ImGui::Button(label);
    ImGui::PopStyleColor(3);
    return clicked;
}

void key_tooltip(std::string_view name, std::string_view keys, std::string_view more) {
    if (!ImGui::IsItemHovered()) return;
    ImGui::PushStyleVar(ImGuiStyleVar_Alpha, 1);  // The tooltip is opaque even over a dimmed button.
    ImGui::BeginTooltip();
    text(name);
    ImGui::SameLine(0, ImGui::GetFontSize());
    colored_text(keys, accent_color);
    if (!more.empty()) dim_text(more);
    ImGui::EndTooltip();
    ImGui::PopStyleVar();
}

void action_button(ActionRunner& actions, std::string_view name, Label label) {
    const Action& action = action_named(name);
    const bool shown = label == Label::Shown;
    const Vec2 size{shown ? 0 : ImGui::GetFrameHeight() * 1.15F, 0};
    if (flat_button(fmt::format("{}{}{}", action.icon, shown ? "  " : "##", name), actions.is_on(action), size))
        actions.run(action);
    key_tooltip(name, action.keys);
    ImGui::SameLine();
}

void focus_next_field() {
    // ImGui 1.90 finds no field in a window that does not have the focus.
    ImGui::SetWindowFocus();
    ImGui::SetKeyboardFocusHere();
}

bool text_field(const char* id, std::string& words, const char* hint) {
    return ImGui::InputTextWithHint(id, hint, &words, ImGuiInputTextFlags_AutoSelectAll);
}

bool color_button(const char* id, Color& color) {
    ImVec4 shares = ImGui::ColorConvertU32ToFloat4(im(color));
    if (!ImGui::ColorEdit3(id, &shares.x, ImGuiColorEditFlags_NoInputs)) return false;
    const auto channel = [](float share) { return static_cast<std::uint8_t>(std::lround(255 * share)); };
    color = {channel(shares.x), channel(shares.y), channel(shares.z)};
    return true;
}

bool title_row(std::string_view title, std::string_view keys_to_close) {
    ImGui::AlignTextToFramePadding();
    heading(title);
    ImGui::SameLine(ImGui::GetWindowContentRegionMax().x - ImGui::GetFrameHeight());
    const bool clicked = flat_button(icon::close, false, {ImGui::GetFrameHeight(), 0});
    key_tooltip("Close", keys_to_close);
    return clicked;
}

void begin_dialog(Gui& gui, UiState& ui, const char* title, Vec2 size) {
    const Vec2 space = Gui::size();
    ImGui::GetBackgroundDrawList()->AddRectFilled({}, im(space), IM_COL32(6, 7, 10, 150));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {gui.scaled(18), gui.scaled(14)});
    gui.begin_card(
        title, space * 0.5F,
        {std::min(gui.scaled(size.x), space.x * 0.96F), std::min(gui.scaled(size.y), space.y * 0.88F)},
        {0.5F, 0.5F});
    ImGui::PopStyleVar();
    if (title_row(title, "Esc")) ui.dialog = Dialog::None;
    ImGui::Spacing();
}

bool card(const Gui& gui, const Image* image, const char* icon, std::string_view title, std::string_view detail,
          int detail_lines) {
    const float gap = ImGui::GetStyle().ItemSpacing.x;
    const float row = ImGui::GetWindowContentRegionMax().x;
    const float columns = std::max(1.0F, std::floor(row / gui.scaled(205)));
    const float pad = gui.scaled(7);
    const float width = std::max(4 * pad, std::floor((row + gap) / columns - gap));
    const Vec2 frame = Vec2{1, 9.0F / 16} * (width - 2 * pad);
    const Vec2 size{width, frame.y + 3.4F * pad + ImGui::GetFontSize() * static_cast<float>(1 + detail_lines)};
    if (ImGui::GetContentRegionAvail().x < width) ImGui::NewLine();
    const Vec2 corner = vec(ImGui::GetCursorScreenPos());
    const bool clicked = ImGui::InvisibleButton("card", im(size));
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    if (ImGui::IsItemHovered())
        canvas.AddRectFilled(im(corner), im(corner + size), ImGui::GetColorU32(ImGuiCol_ButtonHovered), pad);
    ImGui::SameLine();

    const Vec2 first = corner + Vec2{pad, pad};
    const Vec2 middle = first + frame * 0.5F;
    canvas.AddRectFilled(im(first), im(first + frame), IM_COL32(19, 22, 30, 255));
    if (image != nullptr && !Rect::sized({}, image->size()).empty()) {
        const Vec2 pixels = to_vec(image->size());
        const Vec2 half = pixels * (std::min(frame.x / pixels.x, frame.y / pixels.y) / 2);
        canvas.AddImage(image->id(), im(middle - half), im(middle + half));
    } else {
        canvas.AddText(im(middle - vec(ImGui::CalcTextSize(icon)) * 0.5F),
                       ImGui::GetColorU32(ImGuiCol_TextDisabled), icon);
    }
    const ImVec4 clip{first.x, first.y, first.x + frame.x, corner.y + size.y - pad};
    const Vec2 title_corner = first + Vec2{0, frame.y + pad};
    ImGui::RenderTextEllipsis(&canvas, im(title_corner), {clip.z, clip.w}, clip.z, clip.z,
                              truncated_for_display(title).c_str(), nullptr, nullptr);
    canvas.AddText(nullptr, 0, im(title_corner + Vec2{0, 0.3F * pad + ImGui::GetFontSize()}),
                   ImGui::GetColorU32(ImGuiCol_TextDisabled), truncated_for_display(detail).c_str(), nullptr,
                   frame.x, &clip);
    return clicked;
}

bool card_menu(const Gui& gui) {
    // The whole corner of the card counts as the button, so that a finger can hit it.
    const float side = gui.scaled(44);
    const Vec2 last{ImGui::GetItemRectMax().x, ImGui::GetItemRectMin().y + side};
    const bool is_hovered = ImGui::IsMouseHoveringRect(im(last - Vec2{side, side}), im(last));
    const Vec2 middle = last + Vec2{-0.55F, -0.45F} * side;
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    canvas.AddCircleFilled(im(middle), gui.scaled(13), is_hovered ? accent_color : IM_COL32(36, 39, 48, 220));
    for (const float offset : {-5.0F, 0.0F, 5.0F})
        canvas.AddCircleFilled(im(middle + Vec2{gui.scaled(offset), 0}), gui.scaled(1.7F),
                               is_hovered ? IM_COL32(30, 24, 14, 255) : ImGui::GetColorU32(ImGuiCol_Text));
    return is_hovered;
}

void fitted_text(const std::string& words, Vec2 corner, float width, ImU32 color) {
    constexpr float smallest = 0.72F;
    const float scale =
        std::clamp(width / std::max(1.0F, ImGui::CalcTextSize(words.c_str()).x), smallest, 1.0F);
    const float height = ImGui::GetFontSize();
    const ImVec4 clip{corner.x, corner.y, corner.x + width + 1, corner.y + 2 * height};
    ImGui::GetWindowDrawList()->AddText(nullptr, height * scale,
                                        {corner.x, corner.y + height * (1 - scale) / 2}, color, words.c_str(),
                                        nullptr, 0, &clip);
}

void meter(const Gui& gui, float share, ImU32 color) {
    ImGui::PushStyleColor(ImGuiCol_PlotHistogram, color);
    ImGui::ProgressBar(share, {gui.scaled(180), gui.scaled(5)}, "");
    ImGui::PopStyleColor();
}

}  // namespace scree
