#include "app/widgets/cards.hpp"

namespace scree {
namespace {

void draw_thumbnail(const Card& card, Vec2 corner, Vec2 size) {
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    const Vec2 middle = corner + size * 0.5F;
    canvas.AddRectFilled(im(corner), im(corner + size), IM_COL32(19, 22, 30, 255));
    if (card.image == nullptr || Rect::sized({}, card.image->size()).empty())
        return canvas.AddText(im(middle - vec(ImGui::CalcTextSize(card.icon)) * 0.5F),
                              ImGui::GetColorU32(ImGuiCol_TextDisabled), card.icon);
    const Vec2 pixels = to_vec(card.image->size());
    const Vec2 half = pixels * (std::min(size.x / pixels.x, size.y / pixels.y) / 2);
    canvas.AddImage(card.image->id(), im(middle - half), im(middle + half));
}

/// Draws the menu button in the top right corner of the last item, and returns whether the pointer is on it.
bool draw_card_menu(Gui& gui, const std::string& title, float side) {
    const Vec2 last{ImGui::GetItemRectMax().x, ImGui::GetItemRectMin().y + side};
    gui.note_control("Manage " + title, last - Vec2{side, side}, last);
    const bool is_hovered = ImGui::IsMouseHoveringRect(im(last - Vec2{side, side}), im(last));
    const Vec2 middle = last + Vec2{-0.55F, -0.45F} * side;
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    canvas.AddCircleFilled(im(middle), gui.scaled(13), is_hovered ? accent_color : IM_COL32(36, 39, 48, 220));
    for (const float offset : {-5.0F, 0.0F, 5.0F})
        canvas.AddCircleFilled(im(middle + Vec2{gui.scaled(offset), 0}), gui.scaled(1.7F),
                               is_hovered ? IM_COL32(30, 24, 14, 255) : ImGui::GetColorU32(ImGuiCol_Text));
    return is_hovered;
}

}  // namespace

CardClick draw_card(const Card& card) {
    Gui& gui = Gui::current();
    const float gap = ImGui::GetStyle().ItemSpacing.x;
    const float pad = gui.scaled(7);
    const float menu_side = std::ceil(gui.scaled(Gui::finger_size));
    const float row = ImGui::GetWindowContentRegionMax().x - ImGui::GetWindowContentRegionMin().x;
    const float columns = std::max(1.0F, std::floor(row / gui.scaled(205)));
    const float width = std::max(gui.scaled(100), std::floor((row + gap) / columns - gap));
    const bool is_list = columns == 1;
    const Vec2 thumbnail = Vec2{1, 9.0F / 16} * (is_list ? width / 3 : width - 2 * pad);
    const Vec2 words_at = is_list ? Vec2{thumbnail.x + 2 * pad, pad} : Vec2{pad, thumbnail.y + 2 * pad};
    const float wrap = std::max(1.0F, width - words_at.x - (is_list && card.has_menu ? menu_side : pad));

    const std::string title = truncated_for_display(card.title);
    const std::string detail = truncated_for_display(card.detail);
    const auto height_of = [&](const std::string& words) {
        return ImGui::CalcTextSize(words.c_str(), nullptr, false, wrap).y;
    };
    const Vec2 detail_at = words_at + Vec2{0, height_of(title) + 0.3F * pad};
    const Vec2 size{width, std::max(detail_at.y + height_of(detail), thumbnail.y + pad) + pad};
    const bool is_clicked = blank_button(title, size);
    ImGui::SameLine();
    if (!ImGui::IsItemVisible()) return CardClick::None;

    const Vec2 corner = vec(ImGui::GetItemRectMin());
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    if (ImGui::IsItemHovered())
        canvas.AddRectFilled(im(corner), im(corner + size), ImGui::GetColorU32(ImGuiCol_ButtonHovered), pad);
    draw_thumbnail(card, corner + Vec2{pad, pad}, thumbnail);
    canvas.AddText(nullptr, 0, im(corner + words_at), ImGui::GetColorU32(ImGuiCol_Text), title.c_str(), nullptr,
                   wrap);
    canvas.AddText(nullptr, 0, im(corner + detail_at), ImGui::GetColorU32(ImGuiCol_TextDisabled),
                   detail.c_str(), nullptr, wrap);
    const bool is_on_menu = card.has_menu && draw_card_menu(gui, title, menu_side);
    if (card.has_menu && ImGui::IsItemClicked(ImGuiMouseButton_Right)) return CardClick::Menu;
    return !is_clicked ? CardClick::None : is_on_menu ? CardClick::Menu : CardClick::Card;
}

void meter(float share, ImU32 color, float width) {
    ImGui::PushStyleColor(ImGuiCol_PlotHistogram, color);
    ImGui::ProgressBar(share, {width, Gui::current().scaled(4)}, "");
    ImGui::PopStyleColor();
}

}  // namespace scree
