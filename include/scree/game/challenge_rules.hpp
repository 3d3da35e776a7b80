#pragma once

#include "scree/game/command.hpp"

// The rules of a challenge: what it forbids the player, what it charges to the budget, and when it is won.
namespace scree {

/// Gives the world a challenge, and resets the progress toward its goals. Its script starts over if that
/// has changed, or if a draft is being started.
void set_challenge(World& world, Challenge challenge);

int count_in(const Grid& grid, const MaterialSet& materials, Rect area, bool only_live = false);

/// Wins the challenge, unless it is a draft or has been decided.
void declare_win(World& world);

/// Counts the atoms that a goal asks for.
int count_toward(const Goal& goal, const World& world);

/// Counts the atoms that each goal asks for, and detects a win. Call it once a tick, after all else has moved.
void judge_goals(World& world);

/// Returns why the challenge forbids the player a command, or an empty string if it allows it. `admit_cell` may
/// still refuse single cells of a draw that is allowed.
std::string refusal(const Command& command, const World& world);

/// Returns whether the player may put the material `id` in a cell. If so, the budget is charged for the atom,
/// and is refunded for the atom that it replaces if that is one of the budget's solids.
bool admit_cell(World& world, Point cell, MaterialId id);

/// What a command costs the challenge's budget. Construct it before the command is applied, and call `pay`
/// afterward.
class Expense {
public:
    Expense(const Command& command, const World& world);
    void pay(World& world) const;

private:
    std::string_view tool_;
    std::string material_;  ///< The material that the command sprays, if any.
    bool is_for_joint_;
    std::size_t joints_before_;
    std::size_t particles_before_;
};

}  // namespace scree
