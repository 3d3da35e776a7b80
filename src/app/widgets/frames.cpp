#include "app/widgets/frames.hpp"

#include <imgui_internal.h>

#include "app/window/icons.hpp"

namespace scree {

bool title_row(std::string_view title, std::string_view keys_to_close) {
    const Vec2 corner = vec(ImGui::GetCursorScreenPos());
    const Vec2 size{ImGui::GetContentRegionAvail().x - icon_button_width(), ImGui::GetFrameHeight()};
    ImGui::Dummy(im(size));
    Control& caption = Gui::current().note_item(truncated_for_display(title));
    caption.is_caption = true;
    ImGui::PushFont(ImGui::GetIO().Fonts->Fonts.back());
    caption.is_cut = !draw_label(*ImGui::GetWindowDrawList(), caption.label, corner, size,
                                 ImGui::GetColorU32(ImGuiCol_Text));
    ImGui::PopFont();
    ImGui::SameLine(0, 0);
    return icon_button(icon::close, "Close", keys_to_close);
}

void begin_dialog(Gui& gui, UiState& ui, const char* title, Vec2 size) {
    const Vec2 screen = Gui::size();
    const bool is_phone = gui.is_touch_layout() && std::min(screen.x, screen.y) < gui.scaled(600);
    const Vec2 largest = is_phone ? screen : Vec2{screen.x * 0.96F, screen.y * 0.88F};
    Vec2 wanted{std::min(gui.scaled(size.x), largest.x), std::min(gui.scaled(size.y), largest.y)};
    if (is_phone && size.y > 0) wanted = screen;
    ImGui::GetBackgroundDrawList()->AddRectFilled({}, im(screen), IM_COL32(6, 7, 10, 150));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding,
                        im((is_phone ? Vec2{10, 6} : Vec2{18, 14}) * gui.scaled(1)));
    gui.begin_card(title, screen * 0.5F, wanted, {0.5F, 0.5F}, largest.y);
    ImGui::PopStyleVar();
    if (title_row(title, "Esc")) ui.dialog = Dialog::None;
    ImGui::Spacing();
    if (gui.is_touch_layout() && size.y > 0) ImGui::BeginChild("body");
}

bool begin_side_panel(Gui& gui, const char* name, std::string_view title, std::string_view keys_to_close,
                      float width, FreeArea& space) {
    const Vec2 room = space.size();
    if (gui.is_touch_layout() && space.is_narrow()) {
        const float height = std::min(room.y, std::max(std::floor(room.y * 0.55F), gui.scaled(220)));
        space.last.y -= height;
        gui.begin_panel(name, {space.first.x, space.last.y}, {room.x, height});
    } else {
        const float taken = std::min(gui.scaled(gui.is_touch_layout() ? 360 : width), room.x * 0.7F);
        space.last.x -= taken;
        gui.begin_panel(name, {space.last.x, space.first.y}, {taken, room.y});
    }
    const bool closes = title_row(title, keys_to_close);
    if (gui.is_touch_layout()) ImGui::BeginChild("body");
    return closes;
}

void end_panel() {
    if ((ImGui::GetCurrentWindowRead()->Flags & ImGuiWindowFlags_ChildWindow) != 0) ImGui::EndChild();
    ImGui::End();
}

}  // namespace scree
