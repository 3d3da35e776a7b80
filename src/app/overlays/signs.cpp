#include "app/overlays/canvas.hpp"
#include "app/overlays/overlays.hpp"

namespace scree {

void draw_signs(Gui& gui, const Camera& camera, std::span<const Sign> signs, std::optional<Point> hovered,
                const Selection& selection) {
    // Signs shrink with the world, down to the smallest letters that are easy to read.
    constexpr float zoom_for_full_size = 2;
    constexpr float smallest = 0.75F;
    const float scale = std::clamp(camera.pixels_per_cell() / gui.pixels(zoom_for_full_size), smallest, 1.0F);
    const float font_size = ImGui::GetFontSize() * scale;
    const Vec2 pad = Vec2{gui.scaled(8), gui.scaled(5)} * scale;
    const float wrap =
        std::min(gui.scaled(220) * scale, gui.from_pixels(to_vec(camera.viewport().size())).x - 3 * pad.x);

    const Canvas canvas(gui, camera);
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    for (std::size_t index = 0; index < signs.size(); ++index) {
        if (!camera.visible_cells().contains(signs[index].cell)) continue;
        const std::string words = truncated_for_display(signs[index].text);
        const Vec2 size =
            vec(ImGui::GetFont()->CalcTextSizeA(font_size, FLT_MAX, wrap, words.c_str())) + pad * 2;
        const Vec2 corner =
            canvas.kept_in_view(vec(canvas.at(center_of(signs[index].cell))) - size * 0.5F, size);
        Control& caption = gui.note_control(words, corner, corner + size);
        caption.is_caption = true;

        const bool is_selected = selection.sign == index;
        const bool is_near = hovered && caption.box.grown(static_cast<int>(gui.pixels(12)))
                                            .contains(cell_at(camera.to_pixel(center_of(*hovered))));
        const float opacity = is_near && !is_selected ? 0.3F : 1;
        list.AddRectFilled(im(corner), im(corner + size),
                           with_opacity(IM_COL32(52, 42, 30, 0), 0.85F * opacity), pad.y);
        list.AddText(nullptr, font_size, im(corner + pad), with_opacity(IM_COL32(245, 230, 200, 0), opacity),
                     words.c_str(), nullptr, wrap);
        if (is_selected) list.AddRect(im(corner), im(corner + size), accent_color, pad.y);
    }
}

}  // namespace scree
