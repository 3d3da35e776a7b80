#pragma once

#include "app/storage/storage.hpp"

namespace scree {

/// The list of the challenges that the player has won, by title, with their best scores. It is stored in the
/// settings.
class Wins {
public:
    Wins(Settings& settings, Storage& storage) : settings_(settings), storage_(storage) {}

    bool has_won(const std::string& title) const { return std::ranges::count(settings_.won, title) > 0; }

    /// Returns null for a challenge that has not been won with a score.
    const Score* best_score(const std::string& title) const {
        const auto found = settings_.best_scores.find(title);
        return found == settings_.best_scores.end() ? nullptr : &found->second;
    }

    /// Records the world's challenge and its score, if the world's last tick won it.
    void record_if_won(const World& world) {
        const std::string& title = world.challenge.title;
        if (title.empty() || std::ranges::count(world.events, Event::Kind::Win, &Event::kind) == 0) return;
        if (!has_won(title)) settings_.won.push_back(title);
        if (world.challenge.script.score) settings_.note_score(title, *world.challenge.script.score);
        storage_.store_settings(settings_);
    }

private:
    Settings& settings_;
    Storage& storage_;
};

}  // namespace scree
