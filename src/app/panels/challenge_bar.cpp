#include "app/panels/challenge_bar.hpp"

#include <fmt/format.h>

#include "app/widgets/cards.hpp"
#include "app/window/icons.hpp"

namespace scree {
namespace {

std::string wording_of(const Goal& goal) {
    const std::string name = (goal.live ? "live " : "") + display_name(goal.material);
    const int count = std::max(goal.count, 0);
    if (goal.at_most == Goal::unbounded) return fmt::format("{}: {} of {}", name, count, goal.at_least);
    if (goal.at_least == 0) return fmt::format("{}: {}, at most {}", name, count, goal.at_most);
    return fmt::format("{}: {}, from {} to {}", name, count, goal.at_least, goal.at_most);
}

std::string wording_of(const std::optional<Score>& score, const Score* best) {
    if (!score) return "";
    const std::string own = fmt::format(", with {} {}.", score->amount, score->unit);
    return best == nullptr                ? own
           : best->amount < score->amount ? fmt::format("{} Your best is {}.", own, best->amount)
                                          : own + " That is your best.";
}

float progress_toward(const Goal& goal) {
    const auto count = static_cast<float>(std::max(goal.count, 0));
    if (goal.holds()) return 1;
    return goal.count < goal.at_least ? count / static_cast<float>(std::max(goal.at_least, 1))
                                      : static_cast<float>(goal.at_most) / count;
}

/// Draws the goals in columns. Each has a fixed height, so that the world does not shift as the counts change.
void draw_goals(Gui& gui, std::span<const Goal> goals, float room) {
    const float gap = gui.scaled(10);
    const std::size_t columns =
        std::clamp<std::size_t>(static_cast<std::size_t>(room / gui.scaled(160)), 1, goals.size());
    const float width = std::floor(std::min((room + gap) / static_cast<float>(columns) - gap, gui.scaled(260)));
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, gui.scaled(1)});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {gap, gui.scaled(2)});
    for (std::size_t index = 0; index < goals.size(); ++index) {
        if (index % columns != 0) ImGui::SameLine();
        ImGui::BeginGroup();
        label_item(wording_of(goals[index]), width, ImGui::GetColorU32(ImGuiCol_Text));
        meter(progress_toward(goals[index]), goals[index].holds() ? success_color : accent_color, width);
        ImGui::EndGroup();
    }
    ImGui::PopStyleVar(2);
}

}  // namespace

void ChallengeBar::draw_status(float width) const {
    const Challenge& challenge = game_.shown().challenge;
    const std::string title = !challenge.title.empty() ? challenge.title
                              : challenge.can_be_won() ? "Challenge"
                                                       : "";
    if (challenge.is_won())
        return label_item(fmt::format("{}  You have won{}", icon::challenge,
                                      wording_of(challenge.script.score, wins_.best_score(challenge.title))),
                          width, success_color);
    if (!outlook_.why_lost.empty())
        return label_item("This cannot be won now. " + outlook_.why_lost, width, error_color);
    label_item(challenge.is_draft && !title.empty() ? title + ", not started" : title, width,
               ImGui::GetColorU32(ImGuiCol_Text));
}

void ChallengeBar::draw_message() const {
    const Challenge& challenge = game_.shown().challenge;
    const SceneScript& script = challenge.script;
    std::string words = script.message;
    if (script.score && !challenge.is_won())
        words +=
            fmt::format("{}Score: {} {}", words.empty() ? "" : "   ", script.score->amount, script.score->unit);
    if (!words.empty()) label_item(words, ImGui::GetContentRegionAvail().x, accent_color);
}

bool ChallengeBar::draw_button() {
    if (game_.shown().challenge.is_won()) {
        if (primary_button("More")) ui_.dialog = Dialog::Challenges;
        // A score can be bettered.
        if (!game_.shown().challenge.script.score || !game_.was_opened_as_challenge()) return false;
        ImGui::SameLine();
        return button("Retry");
    }
    if (game_.was_opened_as_challenge())
        return outlook_.why_lost.empty() ? button("Retry") : primary_button("Retry");
    ImGui::Dummy({icon_button_width(), ImGui::GetFrameHeight()});
    return false;
}

void ChallengeBar::draw(Gui& gui, FreeArea& space) {
    const Challenge& challenge = game_.shown().challenge;
    const std::vector<Goal>& goals = challenge.goals;
    if (goals.empty() || game_.gpu() != nullptr)
        outlook_ = {goals, challenge.script.why_lost};
    else if (throttle_.is_due() || (outlook_.goals.size() != goals.size() && !game_.is_busy()))
        outlook_ = outlook_of(game_.timeline().sandbox());
    if (!challenge.can_be_won() && challenge.script.message.empty()) return;

    constexpr float largest_share = 0.3F;
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {gui.scaled(8), gui.scaled(3)});
    ImGui::SetNextWindowSizeConstraints(
        {}, {FLT_MAX, std::max(largest_share * space.size().y, gui.scaled(2 * Gui::finger_size))});
    gui.begin_panel("goals", space.first, {space.size().x, 0});
    ImGui::PopStyleVar();
    const bool is_narrow = space.is_narrow();
    space.first.y += ImGui::GetWindowHeight();

    const bool retries = draw_button();
    ImGui::SameLine();
    const float room = ImGui::GetContentRegionAvail().x - 1;
    draw_status(is_narrow ? room : std::floor(room * 0.45F));
    if (!is_narrow) ImGui::SameLine();
    ImGui::BeginGroup();
    if (!outlook_.goals.empty()) draw_goals(gui, outlook_.goals, ImGui::GetContentRegionAvail().x);
    draw_message();
    ImGui::EndGroup();
    ImGui::End();
    if (retries) opener_.retry();
}

}  // namespace scree
