#include "scree/game/challenge_outlook.hpp"

#include <fmt/format.h>

#include "scree/game/challenge_rules.hpp"
#include "scree/world/census.hpp"

namespace scree {
namespace {

bool is_among(const std::string& name, const Products& products) {
    return std::ranges::any_of(products.shares,
                               [&](const Products::Share& share) { return share.material.name == name; });
}

/// What a player who is on a budget still has: the atoms in the world, and what may yet be drawn.
class Supplies {
public:
    explicit Supplies(const World& world)
        : world_(world), budget_(*world.challenge.budget), counts_(count_atoms(world)) {}

    std::int64_t amount_of(const std::string& material) const {
        const Allowance* allowance = find_allowance(budget_.materials, material);
        const std::optional<MaterialId> id = world_.materials->find(material);
        return (id ? counts_[*id] : 0) + (allowance != nullptr ? allowance->left() : 0);
    }

    /// Whether anything that is in the world or in the budget could make more of a material.
    bool can_make(const std::string& name) const {
        const Catalogue& catalogue = *world_.materials->catalogue();
        const Material* material = catalogue.find(name);
        if (material == nullptr || material == &empty_material() || material->acts_by_itself() ||
            is_among(name, material->gives_off) || has_player())
            return true;
        for (const Reaction& reaction : catalogue.reactions())
            for (const std::optional<Products>& products :
                 {reaction.into[0], reaction.into[1], std::optional(reaction.emits)})
                if (products && is_among(name, *products)) return true;

        std::vector<std::string> sources = materials_in(world_);
        for (const Allowance& allowance : budget_.materials)
            if (catalogue.find(allowance.name) != nullptr) sources.push_back(allowance.name);
        std::vector<std::string> others;
        for (const std::size_t index : catalogue.reach(sources)) {
            const Material& other = catalogue.materials()[index];
            if (other.behavior == Behavior::Cloner) return true;
            if (other.name != name) others.push_back(other.name);
        }
        return std::ranges::binary_search(catalogue.reach(others), catalogue.index_of(*material));
    }

    /// Whether the player can still do anything at all to the world.
    bool has_a_move() const {
        // A joint can be taken back and used again, and the body tool is of no use without a material.
        const auto is_usable = [](const Allowance& tool) {
            return std::ranges::count(joint_names, tool.name) > 0 || (tool.name != "body" && tool.left() > 0);
        };
        const auto has_keys = [](const Joint& joint) { return joint.settings.keys != Keys::None; };
        const auto is_control = [&](const std::string& name) {
            return is_one_of(world_.materials->catalogue()->find(name)->behavior,
                             {Behavior::Switch, Behavior::Button});
        };
        return has_player() || std::ranges::any_of(budget_.tools, is_usable) ||
               std::ranges::any_of(world_.joints, has_keys) ||
               std::ranges::any_of(
                   budget_.materials,
                   [&](const Allowance& each) { return each.left() > 0 || can_erase_some(each); }) ||
               std::ranges::any_of(materials_in(world_), is_control);
    }

private:
    bool has_player() const {
        return std::ranges::any_of(world_.people, [](const Person& each) { return each.vitals.has_value(); }) ||
               std::ranges::any_of(world_.bodies, &Body::is_player) ||
               find_allowance(budget_.tools, "player") != nullptr;
    }

    /// Whether a solid from the budget lies where the player can erase it, and so get it back.
    bool can_erase_some(const Allowance& allowance) const {
        const std::optional<MaterialId> id = world_.materials->find(allowance.name);
        if (!id || allowance.used == 0 || !(*world_.materials)[*id].is_solid()) return false;
        bool is_found = false;
        for (const auto& chunk : world_.grid.chunks())
            if (!is_found)
                chunk->area().for_each([&](Point cell) {
                    is_found =
                        is_found || (world_.grid.material(cell) == *id && !world_.challenge.is_locked(cell));
                });
        return is_found;
    }

    const World& world_;
    const Budget& budget_;
    std::array<std::int64_t, 256> counts_;
};

std::string why_lost(const Sandbox& sandbox, const std::vector<Goal>& goals) {
    const World& world = sandbox.world();
    const Challenge& challenge = world.challenge;
    if (!challenge.script.why_lost.empty()) return challenge.script.why_lost;
    if (challenge.is_draft || challenge.is_won() || std::ranges::all_of(goals, &Goal::holds)) return "";
    for (const Goal& goal : goals)
        if (goal.keep && !goal.holds()) return fmt::format("The {} had to stay as it was.", goal.material);
    // A script may make anything at any time.
    const bool has_scripts = challenge.script.is_running() || world.materials->bands().has_scripts;
    if (!challenge.budget || !sandbox.draws_ahead().empty() || has_scripts) return "";

    const Supplies supplies(world);
    for (const Goal& goal : goals) {
        if (goal.holds()) continue;
        if (supplies.amount_of(goal.material) < goal.at_least && !supplies.can_make(goal.material))
            return fmt::format("There is too little {} left.", goal.material);
        if (!goal.needs.empty() && supplies.amount_of(goal.needs) == 0 && sandbox.at_rest())
            return fmt::format("All the {} is gone.", goal.needs);
    }
    return sandbox.at_rest() && !supplies.has_a_move() ? "The budget is spent, and nothing moves." : "";
}

}  // namespace

ChallengeOutlook outlook_of(const Sandbox& sandbox) {
    ChallengeOutlook outlook{sandbox.world().challenge.goals};
    for (Goal& goal : outlook.goals) goal.count = count_toward(goal, sandbox.world());
    outlook.why_lost = why_lost(sandbox, outlook.goals);
    return outlook;
}

}  // namespace scree
