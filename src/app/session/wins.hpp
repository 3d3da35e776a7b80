#pragma once

#include "app/storage/storage.hpp"

namespace scree {

/// The list of the challenges that the player has won, by title. It is stored in the settings.
class Wins {
public:
    Wins(Settings& settings, Storage& storage) : settings_(settings), storage_(storage) {}

    bool has_won(const std::string& title) const { return std::ranges::count(settings_.won, title) > 0; }

    /// Records the world's challenge if the world's last tick won it.
    void record_if_won(const World& world) {
        const std::string& title = world.challenge.title;
        const bool is_won = std::ranges::count(world.events, Event::Kind::Win, &Event::kind) > 0;
        if (!is_won || title.empty() || has_won(title)) return;
        settings_.won.push_back(title);
        storage_.store_settings(settings_);
    }

private:
    Settings& settings_;
    Storage& storage_;
};

}  // namespace scree
