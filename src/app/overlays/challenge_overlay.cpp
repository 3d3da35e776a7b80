// What a challenge shows over the world: its goals and its locked areas.

#include "app/overlays/canvas.hpp"
#include "app/overlays/overlays.hpp"

namespace scree {

void draw_challenge_areas(const Gui& gui, const Camera& camera, std::span<const Goal> goals,
                          std::span<const Rect> locked) {
    const Canvas canvas(gui, camera);
    for (const Rect area : locked) {
        canvas.hatch(area, IM_COL32(255, 255, 255, 20));
        canvas.frame(area, IM_COL32(255, 255, 255, 45));
    }
    for (const Goal& goal : goals) canvas.frame(goal.area, goal.holds() ? success_color : accent_color, 1.5F);
}

}  // namespace scree
