#pragma once

// A challenge turns a world into a puzzle, with goals, a budget, locked areas, signs and a script.

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "scree/base/coords.hpp"
#include "scree/world/scripts.hpp"

namespace scree {

/// A condition for winning: the number of atoms of a material in an area must lie within a range.
struct Goal {
    static constexpr int unbounded = INT32_MAX;

    std::string material;
    Rect area;
    int at_least = 0;
    int at_most = unbounded;
    bool live = false;  ///< Whether only powered atoms count, such as those of a lit lamp.
    bool keep = false;  ///< Whether the challenge is lost as soon as this goal is not met.
    /// A material without which the goal cannot be met, or empty. The challenge is lost when none is left.
    std::string needs;

    int count = -1;  ///< The latest count, or -1 before the first.

    bool holds() const { return count >= at_least && count <= at_most; }
};

/// One entry of a budget: how many cells of a material, or uses of a tool, the player may spend.
struct Allowance {
    static constexpr int unlimited = INT32_MAX;

    std::string name;
    int amount = unlimited;
    int used = 0;

    int left() const { return amount == unlimited ? amount : std::max(amount - used, 0); }
    void spend(int count = 1) { used = std::clamp(used + count, 0, unlimited / 2); }
};

/// The names of the tools that a budget may allow.
inline constexpr auto tool_names = std::to_array<std::string_view>(
    {"erase", "body", "grab", "arrange", "pin", "motor", "rope", "piston", "spring", "weld", "gear", "dynamo",
     "heat", "cool", "push", "air", "blast", "player"});

/// All that the player may use.
struct Budget {
    std::vector<Allowance> materials;
    std::vector<Allowance> tools;
};

/// Returns the allowance with this name, or null if the list has none.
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
    /// The limit on the number of goals, of locked areas and of signs.
    static constexpr std::size_t most_of_each = 32;

    std::string title;  ///< The name under which a win is remembered.
    std::vector<Goal> goals;
    std::optional<Budget> budget;
    std::vector<Rect> locked;
    std::vector<Sign> signs;
    SceneScript script;
    /// A draft is still being made, so it forbids nothing and cannot be won.
    bool is_draft = false;

    int ticks_held = 0;  ///< For how many ticks all the goals have been met.

    bool is_won() const { return ticks_held >= ticks_to_hold; }
    /// Whether there is anything to win. A script that can call `world:win` has that name among its constants.
    bool can_be_won() const {
        return !goals.empty() || std::ranges::binary_search(script.code.literals(), "win");
    }
    bool is_open_to_a_verdict() const { return !is_draft && !is_won() && script.why_lost.empty(); }
    bool binds_player() const { return !is_draft && (budget || !locked.empty()); }
    bool is_locked(Rect area) const {
        return std::ranges::any_of(locked, [&](Rect each) { return each.overlaps(area); });
    }
    bool is_locked(Point cell) const { return is_locked(Rect::sized(cell, {1, 1})); }
    /// Whether the challenge's progress will stay as it is until something in the world changes.
    bool is_steady() const {
        return (ticks_held == 0 || is_won()) && !script.is_running() &&
               std::ranges::none_of(goals, [](const Goal& goal) { return goal.count < 0; });
    }
};

}  // namespace scree
