#include "app/panels/material_facts.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "scree/world/body.hpp"

namespace scree {

namespace {

std::string names_of(const Products& products) {
    std::vector<std::string_view> names;
    for (const Products::Share& share : products.shares)
        if (share.material.name != "empty") names.emplace_back(share.material.name);
    return names.empty() ? "nothing" : fmt::format("{}", fmt::join(names, " or "));
}

std::string describe(const Reaction& reaction, std::size_t own) {
    const std::string& partner = reaction.between[1 - own].name;
    std::vector<std::string> outcomes;
    if (const auto& products = reaction.into[own]) outcomes.push_back("becomes " + names_of(*products));
    if (const auto& products = reaction.into[1 - own]) outcomes.push_back("turns it to " + names_of(*products));
    if (!reaction.emits.shares.empty()) outcomes.push_back("gives off " + names_of(reaction.emits));
    if (reaction.heat) outcomes.push_back(fmt::format("reaches {:.0f} °C", to_celsius(*reaction.heat)));
    std::string condition = reaction.charged ? " and a spark" : "";
    if (reaction.hotter_than) condition += fmt::format(" above {:.0f} °C", to_celsius(*reaction.hotter_than));
    if (reaction.resting_on.named()) condition += " on " + reaction.resting_on.name;
    return fmt::format("With {}{}: {}", partner == "empty" ? "air" : partner, condition,
                       fmt::join(outcomes, ", "));
}

void add_reactions(MaterialId id, const MaterialTable& materials, std::vector<std::string>& facts) {
    constexpr std::size_t most_shown = 6;
    std::vector<std::string> all;
    const auto add = [&](const Reaction* reaction, std::size_t own) {
        if (reaction == nullptr || !reaction->chance.possible()) return;
        if (std::string fact = describe(*reaction, own); std::ranges::count(all, fact) == 0)
            all.push_back(std::move(fact));
    };
    for (MaterialId other = 0; other <= materials.listed().size(); ++other)
        add(materials.reaction(id, other), 0);
    for (const MaterialId other : materials.listed()) add(materials.reaction(other, id), 1);
    std::copy_n(all.begin(), std::min(all.size(), most_shown), std::back_inserter(facts));
    if (all.size() > most_shown) facts.push_back(fmt::format("And {} more", all.size() - most_shown));
}

}  // namespace

std::vector<std::string> facts_about(MaterialId id, const MaterialTable& materials) {
    const Material& material = materials[id];
    const Burning& burning = material.burning;
    std::vector<std::string> facts;
    if (material.heat != 0)
        facts.push_back(fmt::format("{} at {:.0f} °C", material.thermostat ? "Stays" : "Starts",
                                    to_celsius(material.heat)));
    if (const auto& change = material.when_hot)
        facts.push_back(
            fmt::format("Above {:.0f} °C: becomes {}", to_celsius(change->at), names_of(change->into)));
    if (const auto& change = material.when_cold)
        facts.push_back(fmt::format("Below {:.0f} °C: becomes {}", to_celsius(change->at),
                                    change->remembers ? "what it was" : names_of(change->into)));
    if (burning.possible())
        facts.push_back((burning.explosion > 0 ? "Explodes" : "Burns to " + names_of(burning.into)) +
                        (burning.ignites_at
                             ? fmt::format(", by itself at {:.0f} °C", to_celsius(*burning.ignites_at))
                             : ""));
    if (material.lifetime > 0 && material.behavior != Behavior::Swimmer)
        facts.push_back(fmt::format("Lasts about {:.1f} s, and leaves {}",
                                    static_cast<float>(material.lifetime) / ticks_per_second,
                                    names_of(material.decays_into)));
    if (material.ignites) facts.emplace_back("Lights fuel");
    if (material.douses) facts.emplace_back("Puts out fire");
    if (material.conducts)
        facts.emplace_back(material.insulated ? "Conducts, and gives no sparks" : "Conducts");
    if (material.powers) facts.emplace_back("Feeds the conductors that it touches");
    if (material.magnetic) facts.emplace_back("Magnets pull bodies of it");
    if (material.is_appliance()) facts.emplace_back("With a plug, runs only while that is live");
    if (material.breaking_speed > 0)
        facts.push_back(fmt::format("Breaks at blows over {:.0f} cells a second", material.breaking_speed));
    if (material.harm > 0) facts.emplace_back("Hurts the player");
    add_reactions(id, materials, facts);
    for (std::string& fact : facts) std::ranges::replace(fact, '_', ' ');
    return facts;
}

}  // namespace scree
