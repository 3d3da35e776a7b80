#include "app/panels/materials/material_facts.hpp"

#include <fmt/format.h>

#include <ranges>
#include <set>

#include "scree/world/body.hpp"

namespace scree {
namespace {

std::string degrees(Heat heat) {
    return fmt::format("{} °C", std::lround(to_celsius(heat)));
}

std::string duration(int ticks) {
    const double seconds = static_cast<double>(ticks) / ticks_per_second;
    return seconds < 120 ? fmt::format("{:.{}f} s", seconds, seconds < 10 ? 1 : 0)
                         : fmt::format("{:.0f} min", seconds / 60);
}

bool has(const Products& products, const Material& material) {
    return std::ranges::any_of(
        products.shares, [&](const Products::Share& share) { return share.material.name == material.name; });
}

void say_conditions(Fact& fact, const Reaction& reaction) {
    if (reaction.charged) fact.say(" and a spark");
    if (reaction.hotter_than) fact.say(" above " + degrees(*reaction.hotter_than));
    if (reaction.resting_on.named()) fact.say(" on ").name(reaction.resting_on.name);
    if (reaction.lit || reaction.dark) fact.say(reaction.lit ? " in the light" : " in the dark");
}

Fact describe(const Reaction& reaction, std::size_t own) {
    Fact fact;
    fact.say("With ").name(reaction.between[1 - own].name);
    say_conditions(fact, reaction);
    const char* joint = ": ";
    const auto then = [&](const char* words) -> Fact& {
        return fact.say(std::exchange(joint, ", ")).say(words);
    };
    if (reaction.feeds > 0) then(own == 0 ? "feeds" : "is food");
    if (const auto& products = reaction.into[own]) then("becomes ").name(*products);
    if (const auto& products = reaction.into[1 - own]) then("turns it to ").name(*products);
    if (!reaction.emits.shares.empty()) then("gives off ").name(reaction.emits);
    if (reaction.heat) then("reaches ").say(degrees(*reaction.heat));
    if (reaction.heating != 0) then(reaction.heating > 0 ? "gives heat" : "takes heat");
    if (reaction.stains) then(own == 0 ? "colors it" : "takes its color");
    if (reaction.bleaches) then(own == 0 ? "takes its paint off" : "loses its paint");
    if (*joint == ':') then("scatters");
    return fact;
}

/// One way in which a material produces others without a reaction, such as melting or burning.
struct OwnChange {
    Products products;
    std::string on_own_page;    ///< The words before the products, on this material's page.
    std::string on_their_page;  ///< The words after this material's name, on a product's page.
};

std::vector<OwnChange> own_changes(const Material& material) {
    std::vector<OwnChange> changes;
    const auto add_one = [&](const MaterialRef& product, const char* own, const char* theirs) {
        if (product.named()) changes.push_back({{{{product, Chance(1)}}}, own, theirs});
    };
    if (const auto& hot = material.when_hot)
        changes.push_back(
            {hot->into, "Above " + degrees(hot->at) + ": becomes ", " above " + degrees(hot->at)});
    if (const auto& cold = material.when_cold)
        changes.push_back(
            {cold->into,
             "Below " + degrees(cold->at) + (cold->remembers ? ": becomes what it was, or " : ": becomes "),
             " below " + degrees(cold->at)});
    if (const Burning& burning = material.burning; burning.possible()) {
        const std::string by_itself =
            burning.ignites_at ? ", by itself at " + degrees(*burning.ignites_at) : "";
        changes.push_back({burning.into,
                           (burning.explosion > 0 ? "Explodes" : "Burns") + by_itself + ", and leaves ",
                           ", burnt"});
        add_one(burning.flame, "Its flame is ", ", burning");
        add_one(burning.embers, "As it burns it throws ", ", burning");
    }
    if (material.lifetime > 0) {
        const char* where = material.behavior == Behavior::Swimmer ? " out of its element" : "";
        changes.push_back({material.decays_into,
                           "Lasts about " + duration(material.lifetime) + where + ", and leaves ",
                           ", in time"});
    }
    if (material.starves_in > 0)
        changes.push_back({material.decays_into,
                           "Starves in " + duration(material.starves_in) + ", and leaves ", ", starved"});
    if (!material.gives_off.shares.empty())
        changes.push_back({material.gives_off, "Gives off ", " gives it off"});
    add_one(material.shatters_into, "Shatters into ", ", shattered");
    add_one(material.growth.stem, "Leaves behind it ", " leaves it behind");
    if (!material.growth.tip.shares.empty())
        changes.push_back({material.growth.tip, "Ends in ", ", full grown"});
    return changes;
}

}  // namespace

Fact& Fact::say(std::string words) {
    phrases_.push_back({std::move(words)});
    return *this;
}

Fact& Fact::name(const std::string& name) {
    phrases_.push_back(name == empty_material().name ? Phrase{"air"} : Phrase{name, true});
    return *this;
}

Fact& Fact::name(const Products& products) {
    bool is_first = true;
    for (const Products::Share& share : products.shares)
        if (share.material.name != empty_material().name)
            (std::exchange(is_first, false) ? *this : say(" or ")).name(share.material.name);
    return is_first ? say("nothing") : *this;
}

std::string Fact::text() const {
    std::string all;
    for (const Phrase& phrase : phrases_) all += phrase.words;
    std::ranges::replace(all, '_', ' ');
    return all;
}

std::vector<Fact> properties_of(const Material& material) {
    std::vector<Fact> facts;
    const auto say_if = [&](bool is_so, const std::string& words, const std::string& name = "") {
        if (is_so) facts.emplace_back().say(words);
        if (is_so && !name.empty()) facts.back().name(name);
    };
    say_if(material.heat != 0, (material.thermostat ? "Stays at " : "Starts at ") + degrees(material.heat));
    say_if(material.ignites, "Lights fuel");
    say_if(material.douses, "Puts out fire");
    say_if(material.conducts, material.insulated ? "Conducts, and gives no sparks" : "Conducts");
    say_if(material.powers, "Feeds the conductors that it touches");
    say_if(material.senses_rays, "Is live where a ray strikes it");
    say_if(material.magnetic, "Magnets pull it");
    say_if(material.is_appliance(), "With a plug, runs only while that is live");
    say_if(material.tensile_strength > 0 && material.is_solid() && !material.indestructible,
           fmt::format("Cracks under a tension of {:.0f} kPa", material.tensile_strength));
    say_if(material.breaking_speed > 0,
           fmt::format("Breaks at blows over {:.0f} cells a second", material.breaking_speed));
    say_if(material.reflects, "Reflects light");
    say_if(material.refraction > 1, fmt::format("Bends light, with an index of {:g}", material.refraction));
    say_if(material.range > 0, fmt::format("Gets through about {:g} cells of water", material.range));
    say_if(material.harm > 0, "Hurts the player");
    say_if(material.growth.needs_light, "Grows only in the light");
    say_if(material.seeks.named(), "Seeks ", material.seeks.name);
    say_if(material.moves_through.named(), "Moves through ", material.moves_through.name);
    say_if(material.leads_to.named(), "Leads to ", material.leads_to.name);
    return facts;
}

std::vector<Fact> changes_of(const Material& material) {
    std::vector<Fact> facts;
    for (const OwnChange& change : own_changes(material))
        facts.emplace_back().say(change.on_own_page).name(change.products);
    return facts;
}

std::vector<Fact> reactions_of(const Material& material, const Catalogue& catalogue) {
    std::vector<Fact> facts;
    std::set<std::string> partners;
    // If several reactions name one pair, only the last one written counts.
    for (const Reaction& reaction : std::views::reverse(catalogue.reactions())) {
        const std::size_t own = catalogue.matches(reaction.between[0], material) ? 0 : 1;
        if (catalogue.matches(reaction.between[own], material) &&
            partners.insert(reaction.between[1 - own].name).second && reaction.chance.possible())
            facts.push_back(describe(reaction, own));
    }
    std::ranges::reverse(facts);
    return facts;
}

std::vector<Fact> origins_of(const Material& material, const Catalogue& catalogue) {
    std::vector<Fact> facts;
    for (const Material& source : catalogue.materials())
        for (const OwnChange& change : own_changes(source))
            if (has(change.products, material))
                facts.emplace_back().name(source.name).say(change.on_their_page);
    for (const Reaction& reaction : catalogue.reactions()) {
        const auto makes = [&](std::size_t side) {
            return reaction.into[side] && has(*reaction.into[side], material) &&
                   reaction.between[side].name != material.name;
        };
        if (!reaction.chance.possible() || (!makes(0) && !makes(1) && !has(reaction.emits, material))) continue;
        say_conditions(
            facts.emplace_back().name(reaction.between[0].name).say(" with ").name(reaction.between[1].name),
            reaction);
    }
    return facts;
}

}  // namespace scree
