#include <fmt/format.h>

#include "app/panels/panels.hpp"

namespace scree {

void draw_legend(Gui& gui, ViewMode mode, FreeArea& space) {
    const Legend& legend = legend_of(mode);
    gui.begin_panel("legend", {space.first.x, space.last.y}, {space.size().x, 0}, {0, 1});
    space.last.y -= ImGui::GetWindowHeight();
    text(legend.name);
    ImGui::SameLine();
    dim_text(legend.unit);
    ImGui::SameLine();
    const Vec2 step{gui.scaled(66), 0};
    const Vec2 down{0, gui.scaled(7)};
    const Vec2 margin{gui.scaled(22), 0};
    const Vec2 size = step * 4 + margin * 2 + Vec2{0, down.y + ImGui::GetFontSize()};
    wrap_for(size.x);
    const Vec2 corner = vec(ImGui::GetCursorScreenPos()) + margin;
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    for (std::size_t index = 0; index < legend.values.size(); ++index) {
        const Vec2 at = corner + step * static_cast<float>(index);
        const std::string value = fmt::format("{:g}", legend.values[index]);
        canvas.AddText(im(at + down - Vec2{ImGui::CalcTextSize(value.c_str()).x / 2, 0}),
                       ImGui::GetColorU32(ImGuiCol_Text), value.c_str());
        if (index == 0) continue;
        const ImU32 left = im(legend.colors[index - 1]);
        const ImU32 right = im(legend.colors[index]);
        canvas.AddRectFilledMultiColor(im(at - step), im(at + down), left, right, right, left);
    }
    ImGui::Dummy(im(size));
    gui.note_item("Scale").is_caption = true;
    ImGui::End();
}

}  // namespace scree
