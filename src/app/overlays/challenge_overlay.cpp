// What a challenge shows over the world: its areas and signs, and a card with the player's progress.

#include <fmt/format.h>

#include "app/overlays/canvas.hpp"
#include "app/overlays/overlays.hpp"
#include "app/window/icons.hpp"

namespace scree {
namespace {

constexpr ImU32 met_color = IM_COL32(120, 220, 140, 255);

std::string wording_of(const Goal& goal) {
    const std::string name = (goal.live ? "live " : "") + display_name(goal.material);
    const int count = std::max(goal.count, 0);
    if (goal.at_most == Goal::unbounded) return fmt::format("{}: {} of {}", name, count, goal.at_least);
    if (goal.at_least == 0) return fmt::format("{}: {}, at most {}", name, count, goal.at_most);
    return fmt::format("{}: {}, from {} to {}", name, count, goal.at_least, goal.at_most);
}

void draw_goal_row(const Gui& gui, const Goal& goal) {
    const auto count = static_cast<float>(std::max(goal.count, 0));
    const float share = goal.holds()                 ? 1
                        : goal.count < goal.at_least ? count / static_cast<float>(std::max(goal.at_least, 1))
                                                     : static_cast<float>(goal.at_most) / count;
    text(wording_of(goal));
    meter(gui, share, goal.holds() ? met_color : accent_color);
}

}  // namespace

void draw_challenge_areas(const Gui& gui, const Camera& camera, const Challenge& challenge) {
    const Canvas canvas(gui, camera);
    for (const Rect area : challenge.locked) {
        canvas.hatch(area, IM_COL32(255, 255, 255, 20));
        canvas.frame(area, IM_COL32(255, 255, 255, 45));
    }
    for (const Goal& goal : challenge.goals)
        canvas.frame(goal.area, goal.holds() ? met_color : accent_color, 1.5F);
    for (const Sign& sign : challenge.signs)
        canvas.sign_board(center_of(sign.cell), truncated_for_display(sign.text));
}

void draw_progress(Gui& gui, const Challenge& challenge, UiState& ui, const FreeArea& space) {
    if (challenge.goals.empty()) return;
    const Vec2 corner{space.first.x + gui.scaled(12), space.last.y - gui.scaled(12)};
    // Until the challenge is won the card has no button, so clicks pass through it to the world.
    if (challenge.is_won())
        gui.begin_card("won", corner, {}, {0, 1});
    else
        Gui::begin_overlay("progress", corner, {0, 1});
    heading(challenge.title.empty() ? "Challenge" : challenge.title);
    if (challenge.is_draft) dim_text("Not started");
    for (const Goal& goal : challenge.goals) draw_goal_row(gui, goal);
    if (challenge.is_won()) {
        ImGui::AlignTextToFramePadding();
        colored_text(fmt::format("{}  You have won", icon::challenge), met_color);
        ImGui::SameLine();
        if (primary_button("More")) ui.dialog = Dialog::Challenges;
    }
    ImGui::End();
}

}  // namespace scree
