#include <fmt/format.h>

#include "app/overlays/overlays.hpp"
#include "app/widgets/cards.hpp"

namespace scree {

void draw_vitals(const Gui& gui, const std::optional<Vitals>& vitals, const FreeArea& space) {
    /// The message for each cause of death, in the order of `Harm`.
    constexpr std::array<std::string_view, harm_names.size()> deaths{
        "You died of your wounds",  "You burned",       "You froze",
        "You were poisoned",        "You were crushed", "You ran out of air",
        "You fell out of the world"};
    if (!vitals || (vitals->health == 1 && vitals->breath == 1)) return;

    Gui::begin_overlay("vitals", {(space.first.x + space.last.x) / 2, space.last.y - gui.scaled(12)},
                       {0.5F, 1});
    if (vitals->is_alive()) {
        text("Health");
        meter(vitals->health, IM_COL32(225, 85, 85, 255), gui.scaled(150));
        if (vitals->breath < 1) text("Breath");
        if (vitals->breath < 1) meter(vitals->breath, IM_COL32(110, 180, 245, 255), gui.scaled(150));
    } else {
        colored_text(deaths.at(static_cast<std::size_t>(vitals->harm)), error_color);
        dim_text(fmt::format(
            "Back in {:.0f}",
            std::ceil(static_cast<float>(Vitals::ticks_to_return - vitals->ticks_dead) / ticks_per_second)));
    }
    ImGui::End();
}

}  // namespace scree
