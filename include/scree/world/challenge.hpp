#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "scree/base/coords.hpp"

namespace scree {

/// So many atoms of a material must be in an area.
struct Goal {
    static constexpr int unbounded = INT32_MAX;

    std::string material;
    Rect area;
    int at_least = 0;
    int at_most = unbounded;
    bool live = false;  ///< only live atoms count, as of a lamp that is lit

    int count = -1;  ///< as last counted, if it has been

    bool holds() const { return count >= at_least && count <= at_most; }
};

/// Cells of a material, or uses of a tool.
struct Allowance {
    static constexpr int unlimited = INT32_MAX;

    std::string name;
    int amount = unlimited;
    int used = 0;

    int left() const { return amount == unlimited ? amount : std::max(amount - used, 0); }
    void spend(int count = 1) { used = std::clamp(used + count, 0, unlimited / 2); }
};

/// What a budget may allow, beside materials.
inline constexpr auto tool_names =
    std::to_array<std::string_view>({"erase", "body", "grab", "arrange", "pin", "motor", "rope", "piston",
                                     "spring", "weld", "heat", "cool", "push", "air", "blast", "player"});

/// All that the player may use.
struct Budget {
    std::vector<Allowance> materials;
    std::vector<Allowance> tools;
};

/// Null if the list does not allow it.
auto* find_allowance(auto& list, std::string_view name) {
    const auto found = std::ranges::find(list, name, &Allowance::name);
    return found == list.end() ? nullptr : &*found;
}

struct Sign {
    static constexpr std::size_t longest = 400;  ///< bytes

    Point cell;
    std::string text;
};

/// What a world asks of its player, and how they are doing. A world that asks nothing has an empty one.
struct Challenge {
    static constexpr int ticks_to_hold = 60;
    /// Of goals, of locked areas and of signs.
    static constexpr std::size_t most_of_each = 32;

    std::string title;  ///< by which a win is remembered
    std::vector<Goal> goals;
    std::optional<Budget> budget;
    std::vector<Rect> locked;
    std::vector<Sign> signs;
    bool is_draft = false;  ///< it is being made, so nothing is forbidden and nothing is won

    int ticks_held = 0;  ///< for which all goals have been met

    bool is_won() const { return ticks_held >= ticks_to_hold; }
    bool binds_player() const { return !is_draft && (budget || !locked.empty()); }
    bool is_locked(Rect area) const {
        return std::ranges::any_of(locked, [&](Rect each) { return each.overlaps(area); });
    }
    bool is_locked(Point cell) const { return is_locked(Rect::sized(cell, {1, 1})); }
    /// Whether only a change in the world could change how it stands.
    bool is_steady() const {
        return (ticks_held == 0 || is_won()) &&
               std::ranges::none_of(goals, [](const Goal& goal) { return goal.count < 0; });
    }
};

}  // namespace scree
