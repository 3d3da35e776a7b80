#pragma once

#include "scree/files/settings.hpp"

namespace scree {

enum class Hint : std::uint8_t { Paint, Material, Rewind, Gallery };
/// The names that the settings file stores, in the order of `Hint`.
inline constexpr std::array<std::string_view, 4> hint_names{"paint", "material", "rewind", "gallery"};

/// The beginner's hints over the welcome scene. The settings record which of them the player has followed.
class Hints {
public:
    Hints(Settings& settings, bool are_shown) : settings_(settings), are_shown_(are_shown) {}

    bool are_shown() const { return are_shown_; }
    void hide() { are_shown_ = false; }
    void show_all_again() {
        settings_.used_hints.clear();
        are_shown_ = true;
    }

    bool is_used(Hint hint) const { return std::ranges::count(settings_.used_hints, stored_name(hint)) > 0; }
    void mark_used(Hint hint) {
        if (!is_used(hint)) settings_.used_hints.emplace_back(stored_name(hint));
    }

private:
    static std::string_view stored_name(Hint hint) { return hint_names[static_cast<std::size_t>(hint)]; }

    Settings& settings_;
    bool are_shown_;
};

}  // namespace scree
