#include "scree/world/material_table.hpp"

#include <algorithm>
#include <cassert>
#include <numbers>
#include <numeric>
#include <tuple>
#include <utility>

#include "world/thermal.hpp"

namespace scree {
namespace {

enum class Band : std::uint8_t { LightGas, HeavyGas, Flyer, Loose, Fixed, Circuitry };

Band band_of(const Material& material) {
    if (material.is_gas()) return material.density <= true_air_density ? Band::LightGas : Band::HeavyGas;
    if (material.behavior == Behavior::Flyer) return Band::Flyer;
    if (material.is_circuitry()) return Band::Circuitry;
    return material.is_loose() ? Band::Loose : Band::Fixed;
}

/// A sixteenth of true steam's, which would burst a boiler with its first atom.
constexpr double usual_expansion = 100;

bool is_boiled_off(const Material& gas, const MaterialLibrary& library) {
    return gas.is_gas() && std::ranges::any_of(library.materials, [&](const Material& source) {
               // What chars gives off smoke, which is no vapor.
               return !source.is_gas() && (gas.lifetime == 0 || source.behavior == Behavior::Liquid) &&
                      source.when_hot &&
                      std::ranges::any_of(source.when_hot->into.shares, [&](const Products::Share& share) {
                          return share.material.name == gas.name;
                      });
           });
}

Material empty_material() {
    Material empty;
    empty.name = "empty";
    empty.behavior = Behavior::Empty;
    empty.density = 0;
    empty.hardness = 0;
    return empty;
}

Material boundary_material() {
    Material boundary;
    boundary.indestructible = true;
    boundary.conductivity = 0;
    return boundary;
}

}  // namespace

std::vector<std::string> tags_of(const Material& material) {
    std::vector<std::string> tags = material.tags;
    tags.emplace_back(name_of(material.behavior));
    if (material.is_movable()) tags.emplace_back("movable");
    if (material.conducts) tags.emplace_back("conductor");
    if (material.burning.possible()) tags.emplace_back("flammable");
    return tags;
}

MaterialTable::MaterialTable(MaterialLibrary library)
    : library_(library), materials_(256, boundary_material()), reaction_numbers_(std::size_t{256} * 256) {
    materials_[empty_id] = empty_material();
    number(std::move(library.materials));
    for (const MaterialId id : listed_) resolve(materials_[id]);
    std::ranges::transform(materials_, thermals_.begin(), thermal_figures);
    for (Reaction& reaction : library.reactions) add(std::move(reaction));
    for (const MaterialId id : listed_) sort_into_sets(id);
}

void MaterialTable::number(std::vector<Material> materials) {
    if (materials.size() > most_materials) {
        throw InputError(materials[most_materials].place,
                         "a world can have " + std::to_string(most_materials) + " materials. Remove some.");
    }
    const auto first_id_in = [&](Band band) {
        return static_cast<MaterialId>(
            1 + std::ranges::count_if(materials, [&](const Material& each) { return band_of(each) < band; }));
    };
    bands_.first_heavy_gas = first_id_in(Band::HeavyGas);
    bands_.first_flyer = first_id_in(Band::Flyer);
    bands_.first_loose = first_id_in(Band::Loose);
    bands_.first_fixed = first_id_in(Band::Fixed);
    bands_.first_circuitry = first_id_in(Band::Circuitry);

    std::vector<std::size_t> order(materials.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(
        order, {}, [&](std::size_t i) { return std::tuple(band_of(materials[i]), materials[i].density, i); });
    listed_.resize(materials.size());
    MaterialId id = empty_id;
    for (const std::size_t index : order) {
        listed_[index] = ++id;
        materials_[id] = std::move(materials[index]);
    }
}

void MaterialTable::resolve(Material& material) const {
    Burning& burning = material.burning;
    for (MaterialRef* each : {&material.shatters_into, &burning.flame, &burning.embers, &material.growth.stem})
        resolve(*each);
    for (Products* each : {&material.decays_into, &burning.into, &material.growth.tip}) resolve(*each);
    if (material.when_hot) resolve(material.when_hot->into);
    if (material.when_cold) resolve(material.when_cold->into);
    resolve(material.seeks);
    resolve(material.moves_through);

    if (material.expansion == 0) material.expansion = is_boiled_off(material, library_) ? usual_expansion : 1;
    if (!burning.flame.named()) burning.flame.id = usual_flame();
    const SineAndCosine slope = sine_and_cosine(material.repose * std::numbers::pi / 180);
    material.tread = static_cast<int>(std::lround(256 * slope.cosine / slope.sine));
    for (std::optional<StateChange>* change : {&material.when_hot, &material.when_cold}) {
        if (!*change) continue;
        const double degrees = (*change)->latent_heat * 1000 / material.heat_capacity;
        (*change)->latent_steps = static_cast<int>(degrees * heat_per_degree);
    }
}

MaterialId MaterialTable::usual_flame() const {
    const auto flame = std::ranges::find_if(listed_, [&](MaterialId id) {
        return materials_[id].behavior == Behavior::Plasma && materials_[id].ignites;
    });
    return flame == listed_.end() ? empty_id : *flame;
}

void MaterialTable::resolve(MaterialRef& reference) const {
    if (reference.named()) reference.id = require(reference.name, reference.place);
}

void MaterialTable::resolve(Products& products) const {
    for (Products::Share& share : products.shares) resolve(share.material);
    products.any_stationary = std::ranges::any_of(products.shares, [&](const Products::Share& share) {
        return materials_[share.material.id].is_stationary();
    });
}

void MaterialTable::resolve(Selector& selector) const {
    selector.members = {};
    if (!selector.named()) return;
    std::vector<std::string> known{materials_[empty_id].name};
    if (selector.name == known.front()) selector.members.insert(empty_id);
    for (const MaterialId id : listed_) {
        const Material& material = materials_[id];
        const std::vector<std::string> tags = tags_of(material);
        const bool tagged = !material.indestructible && std::ranges::count(tags, selector.name) > 0;
        if (tagged || material.name == selector.name) selector.members.insert(id);
        known.push_back(material.name);
        known.insert(known.end(), tags.begin(), tags.end());
    }
    if (std::ranges::count(known, selector.name) > 0) return;
    throw InputError(selector.place,
                     "no material or tag is called '" + selector.name + "'. " +
                         suggestion(selector.name, known, "Define it, or tag a material with it."));
}

void MaterialTable::add(Reaction reaction) {
    for (Selector& side : reaction.between) resolve(side);
    for (std::optional<Products>& side : reaction.into)
        if (side) resolve(*side);
    resolve(reaction.emits);
    resolve(reaction.resting_on);

    // Empty cells are never visited, so a reaction with the air belongs to the other side.
    if (reaction.between[0].matches(empty_id)) {
        std::swap(reaction.between[0], reaction.between[1]);
        std::swap(reaction.into[0], reaction.into[1]);
    }
    const int number = static_cast<int>(reactions_.size()) + 1;
    for (const MaterialId first : listed_) {
        if (!reaction.between[0].matches(first)) continue;
        for (int second = 0; second < boundary_id; ++second) {
            if (!reaction.between[1].matches(static_cast<MaterialId>(second))) continue;
            // A pair has one reaction, the last written, in whichever order it names them.
            if (reaction_numbers_[second * 256 + first] != number) reaction_numbers_[second * 256 + first] = 0;
            reaction_numbers_[first * 256 + second] = number;
            (reaction.charged ? bands_.electrolytes : partners_[first]).insert(static_cast<MaterialId>(second));
        }
        if (reaction.charged) continue;
        reactive_.insert(first);
        Heat& lowest = thermals_[first].reactive_above;
        lowest = std::min(lowest, reaction.hotter_than.value_or(lowest));
    }
    reactions_.push_back(std::move(reaction));
}

void MaterialTable::sort_into_sets(MaterialId id) {
    constexpr Chance thick_below{0.3};
    constexpr double heaviest_dust = 1000;
    const Material& material = materials_[id];
    const bool liquid = material.behavior == Behavior::Liquid;
    if (liquid) bands_.liquids.insert(id);
    if (liquid && material.spread.parts() < thick_below.parts()) bands_.thick.insert(id);
    if (liquid || material.behavior == Behavior::Powder) bands_.sliding.insert(id);
    if (material.behavior == Behavior::Plasma) bands_.plasmas.insert(id);
    if (material.burning.flammability.possible() && !material.indestructible) bands_.fuels.insert(id);
    if (material.burning.flammability.parts() > Bands::least_for_tinder.parts()) bands_.tinder.insert(id);
    if (const Thermal& thermal = thermals_[id];
        thermal.coldest != INT16_MIN || thermal.hottest != INT16_MAX || thermal.reactive_above != INT16_MAX)
        bands_.heat_sensitive.insert(id);
    if (material.is_solid()) bands_.solids.insert(id);
    if (material.behavior == Behavior::Swimmer) bands_.swimmers.insert(id);
    if (material.behavior == Behavior::Powder && material.density < heaviest_dust) bands_.dusts.insert(id);
    if (material.is_gas() && material.lifetime > 0) bands_.fading.insert(id);
    if (material.behavior == Behavior::Fan) bands_.fans.insert(id);

    if (material.douses) bands_.dousers.insert(id);
    if (material.acts_by_itself() || bands_.is_gas(id) || material.lifetime > 0 || material.ignites ||
        (material.powers && !material.is_battery()) || reactive_.contains(id)) {
        bands_.restless.insert(id);
    }
}

std::optional<MaterialId> MaterialTable::find(std::string_view name) const {
    for (std::size_t id = 0; id <= listed_.size(); ++id)
        if (materials_[id].name == name) return static_cast<MaterialId>(id);
    return std::nullopt;
}

MaterialId MaterialTable::require(std::string_view name, const Place& place) const {
    if (const auto id = find(name)) return *id;
    std::vector<std::string> known{materials_[empty_id].name};
    for (const MaterialId id : listed_) known.push_back(materials_[id].name);
    throw InputError(place, "no material is called '" + std::string(name) + "'. " +
                                suggestion(name, known, "'scree materials' lists them all."));
}

Atom MaterialTable::make(MaterialId id, Dice& dice, std::optional<Heat> heat) const {
    assert(id <= listed_.size());
    if (id == empty_id) return {};
    Atom atom{.material = id, .shade = static_cast<std::uint8_t>(dice.bits() & brightest_shade)};
    atom.heat = noticeable(id, heat.value_or(materials_[id].heat));
    if (bands_.is_gas(id)) atom.fall = longest_wander;

    if (materials_[id].keeps_color) atom.extras.tint = materials_[id].colors[atom.shade % 2];
    return atom;
}

Atom MaterialTable::remake(const Atom& old, MaterialId id, Dice& dice, std::optional<Heat> heat) const {
    Atom atom = make(id, dice, heat);
    if (old.material == empty_id || id == empty_id) return atom;
    atom.shade = old.shade;
    atom.extras.mark = old.extras.mark;
    if (bands_.is_gas(id) && !bands_.is_gas(old.material) && materials_[id].expansion > 1)
        atom.state = Atom::fresh_gas;
    if (old.has_current() && bands_.is_liquid(id)) atom.set_current(old.extras.current);
    if (materials_[old.material].keeps_color && materials_[id].keeps_color) atom.extras.tint = old.extras.tint;
    return atom;
}

}  // namespace scree
