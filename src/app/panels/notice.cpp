#include "app/panels/panels.hpp"

namespace scree {

void draw_notice(const Gui& gui, const Session& session, const Room& room) {
    const Notice& notice = session.notice;
    if (notice.seconds_left <= 0 || notice.text.empty()) return;
    Gui::begin_overlay("notice", {(room.first.x + room.last.x) / 2, room.first.y + gui.scaled(12)}, {0.5F, 0});
    ImGui::PushTextWrapPos((room.last.x - room.first.x) * 0.8F);
    ImGui::PushStyleColor(ImGuiCol_Text,
                          notice.is_error ? IM_COL32(255, 140, 125, 255) : ImGui::GetColorU32(ImGuiCol_Text));
    text(notice.text);
    ImGui::PopStyleColor();
    ImGui::PopTextWrapPos();
    ImGui::End();
}

}  // namespace scree
