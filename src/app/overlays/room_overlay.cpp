#include "app/overlays/canvas.hpp"
#include "app/overlays/overlays.hpp"
#include "app/session/game.hpp"

namespace scree {
namespace {

/// Shows the strokes that are still on their way to the host and back.
void draw_pending_strokes(const Canvas& canvas, const Game& game, Rect visible) {
    constexpr std::int64_t most_cells = 400'000;
    std::int64_t cells_left = most_cells;
    const std::deque<net::Guest::Pending>& pending = game.room()->guest()->pending();
    for (const net::Guest::Pending& each : pending) {
        const auto* draw = std::get_if<Draw>(&each.order->command);
        if (draw == nullptr) continue;
        for (const Patch& patch : draw->patches) {
            const Material* material = game.catalogue().find(patch.material);
            // The sum of the rows is bounded too, since ImGui can draw only so many boxes.
            const Rect box = box_of(patch.shape, visible);
            if (material == nullptr || (cells_left -= box.area() + std::int64_t{100} * box.height()) < 0)
                return;
            std::vector<Point> cells;
            for_each_cell(patch.shape, visible, [&](Point cell) { cells.push_back(cell); });
            const ImU32 color = material == &empty_material() ? IM_COL32(20, 22, 30, 255)
                                                              : im(draw->color.value_or(material->colors[0]));
            canvas.cells(cells, with_opacity(color, material->is_movable() ? 0.3F : 0.85F));
        }
    }
}

}  // namespace

ImU32 color_of_person(PersonId person) {
    // Steps of the golden ratio keep the hues of neighboring people far apart.
    return ImColor::HSV(std::fmod(0.1F + 0.618F * static_cast<float>(person), 1.0F), 0.55F, 1);
}

void draw_room(const Gui& gui, const Camera& camera, const Game& game) {
    const NetworkRoom& room = *game.room();
    const Canvas canvas(gui, camera);
    if (room.guest() != nullptr)
        draw_pending_strokes(canvas, game, camera.visible_cells().clipped_to(game.shown().grid.bounds()));
    for (const message::Cursor& cursor : room.company().cursors) {
        const message::Member* member = room.company().find(cursor.person);
        if (member == nullptr || cursor.person == room.person() || !cursor.cell ||
            !camera.visible_cells().contains(*cursor.cell))
            continue;
        const Vec2 tip = vec(canvas.at(center_of(*cursor.cell)));
        const float size = gui.scaled(13);
        const std::array corners{im(tip), im(tip + Vec2{0.75F, 0.7F} * size), im(tip + Vec2{0, size})};
        ImDrawList& list = *ImGui::GetBackgroundDrawList();
        list.AddTriangleFilled(corners[0], corners[1], corners[2], color_of_person(cursor.person));
        list.AddTriangle(corners[0], corners[1], corners[2], IM_COL32_BLACK);
        canvas.tag(center_of(*cursor.cell), member->name + " · " + cursor.tool, {-0.1F, -0.9F}, 0.85F);
    }
}

}  // namespace scree
