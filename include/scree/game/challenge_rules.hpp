#pragma once

#include "scree/game/command.hpp"

// How a challenge binds the player, and is won.
namespace scree {

/// Starts it afresh.
void set_challenge(World& world, Challenge challenge);

/// Counts toward the goals. To be called once a tick, after all else has moved.
void judge_goals(World& world);

/// Why the challenge does not let the player do this; empty if it does. A draw may yet be cut short, cell by
/// cell.
std::string refusal(const Command& command, const World& world);

/// Whether the player may put `id` in a cell. If so, the budget pays for it, and gets back any of its solids
/// that this replaces.
bool admit_cell(World& world, Point cell, MaterialId id);

/// What a command costs of a budget's tools. It is worked out before the command, and paid after.
class Expense {
public:
    Expense(const Command& command, const World& world);
    void pay(World& world) const;

private:
    std::string_view tool_;
    std::string material_;  ///< that is sprayed
    bool is_for_joint_;
    std::size_t joints_before_;
    std::size_t particles_before_;
};

}  // namespace scree
