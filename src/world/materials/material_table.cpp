#include "scree/world/materials/material_table.hpp"

#include <algorithm>
#include <cassert>
#include <numbers>
#include <numeric>
#include <tuple>
#include <utility>

#include "scree/world/materials/material_keys.hpp"
#include "world/thermal.hpp"

namespace scree {
namespace {

enum class Band : std::uint8_t { LightGas, HeavyGas, Flyer, Loose, Fixed, Circuitry };

Band band_of(const Material& material) {
    if (material.is_gas()) return material.density <= true_air_density ? Band::LightGas : Band::HeavyGas;
    if (material.behavior == Behavior::Flyer || material.is_ray()) return Band::Flyer;
    if (material.is_circuitry()) return Band::Circuitry;
    return material.is_loose() ? Band::Loose : Band::Fixed;
}

/// The default expansion of a gas that boils off, in cells per atom. It is a sixteenth of real steam's, which
/// would burst a boiler with its first atom.
constexpr double usual_expansion = 100;
/// A solid that gives no tensile strength gets this many kPa for each point of its hardness, and for one more.
constexpr double strength_per_hardness = 200;
/// Brittle solids are about this many times as strong in compression as in tension.
constexpr double usual_crushing_ratio = 10;

Material boundary_material() {
    Material boundary;
    boundary.indestructible = true;
    boundary.conductivity = 0;
    return boundary;
}

/// Whether an atom of this material has something to do even at rest and with no neighbors.
bool is_active(const Material& material) {
    return material.acts_by_itself() || material.is_gas() || material.lifetime > 0 || material.ignites ||
           material.permeable || material.starves_in > 0 || material.activity.possible() ||
           (material.powers && !material.is_battery());
}

}  // namespace

void MaterialTable::resolve_names(auto& holder) const {
    visit_names(holder, [this](auto& name) { this->resolve(name); });
}

MaterialTable::MaterialTable(SharedCatalogue catalogue, std::span<const std::size_t> indices)
    : catalogue_(std::move(catalogue)),
      ids_(catalogue_->materials().size()),
      materials_(256, boundary_material()),
      reaction_numbers_(std::size_t{256} * 256) {
    assert(indices.size() <= most_materials);
    materials_[empty_id] = empty_material();
    number(indices);
    if (const Material* flame = catalogue_->usual_flame()) usual_flame_ = ids_[catalogue_->index_of(*flame)];
    for (const MaterialId id : listed_) {
        resolve_names(materials_[id]);
        derive_figures(materials_[id]);
    }
    std::ranges::transform(materials_, thermals_.begin(), thermal_figures);
    for (const Reaction& reaction : catalogue_->reactions()) add(reaction);
    for (const MaterialId id : listed_) sort_into_sets(id);
}

std::shared_ptr<const MaterialTable> MaterialTable::of(const SharedCatalogue& catalogue,
                                                       std::span<const std::string> needed) {
    std::vector<std::size_t> indices(catalogue->materials().size());
    std::iota(indices.begin(), indices.end(), 0);
    if (indices.size() > most_materials) indices = catalogue->reach(needed);
    if (indices.size() > most_materials)
        throw InputError({"too many materials"},
                         "a world can hold " + std::to_string(most_materials) +
                             " at once, with all that they can turn into, and this one would need " +
                             std::to_string(indices.size()) + ". Erase all of some, or use fewer.");
    return std::make_shared<const MaterialTable>(catalogue, indices);
}

void MaterialTable::number(std::span<const std::size_t> indices) {
    const std::span<const Material> all = catalogue_->materials();
    const auto first_id_in = [&](Band band) {
        return static_cast<MaterialId>(
            1 + std::ranges::count_if(indices, [&](std::size_t index) { return band_of(all[index]) < band; }));
    };
    bands_.first_heavy_gas = first_id_in(Band::HeavyGas);
    bands_.first_flyer = first_id_in(Band::Flyer);
    bands_.first_loose = first_id_in(Band::Loose);
    bands_.first_fixed = first_id_in(Band::Fixed);
    bands_.first_circuitry = first_id_in(Band::Circuitry);

    std::vector order(indices.begin(), indices.end());
    std::ranges::sort(order, {}, [&](std::size_t i) { return std::tuple(band_of(all[i]), all[i].density, i); });
    MaterialId id = empty_id;
    for (const std::size_t index : order) {
        ids_[index] = ++id;
        indices_[id] = index;
        materials_[id] = all[index];
    }
    for (const std::size_t index : indices) listed_.push_back(ids_[index]);
}

void MaterialTable::derive_figures(Material& material) const {
    if (material.expansion == 0)
        material.expansion = catalogue_->is_boiled_off(*catalogue_->find(material.name)) ? usual_expansion : 1;
    if (material.tensile_strength == 0)
        material.tensile_strength = strength_per_hardness * (material.hardness + 1);
    if (material.compressive_strength == 0)
        material.compressive_strength = usual_crushing_ratio * material.tensile_strength;
    if (!material.burning.flame.named()) material.burning.flame.id = usual_flame_;
    const SineAndCosine slope = sine_and_cosine(material.repose * std::numbers::pi / 180);
    material.repose_run = static_cast<int>(std::lround(256 * slope.cosine / slope.sine));
    for (std::optional<StateChange>* change : {&material.when_hot, &material.when_cold}) {
        if (!*change) continue;
        const double degrees = (*change)->latent_heat * 1000 / material.heat_capacity;
        (*change)->latent_steps = static_cast<int>(degrees * heat_per_degree);
    }
}

void MaterialTable::resolve(MaterialRef& reference) const {
    reference.id = find(reference.name).value_or(empty_id);
}

void MaterialTable::resolve(Products& products) const {
    products.any_stationary = std::ranges::any_of(products.shares, [&](const Products::Share& share) {
        return materials_[share.material.id].is_stationary();
    });
}

void MaterialTable::resolve(Selector& selector) const {
    selector.members = members_of(selector.name);
}

MaterialSet MaterialTable::members_of(std::string_view selector) const {
    MaterialSet members;
    if (selector == empty_material().name) members.insert(empty_id);
    for (const std::size_t index : catalogue_->members(selector))
        if (ids_[index] != empty_id) members.insert(ids_[index]);
    return members;
}

void MaterialTable::add(Reaction reaction) {
    bool is_whole = true;
    visit_names(reaction, [&](const MaterialRef& product) { is_whole = is_whole && find(product.name); });
    // A reaction with zero chance is kept even if a product is missing. It makes nothing, but still overrides
    // an earlier reaction of its pair.
    if (!is_whole && reaction.chance.possible()) return;
    resolve_names(reaction);

    // Empty cells are never visited, so a reaction with the air belongs to the other side.
    if (reaction.between[0].matches(empty_id)) {
        std::swap(reaction.between[0], reaction.between[1]);
        std::swap(reaction.into[0], reaction.into[1]);
    }
    const int number = static_cast<int>(reactions_.size()) + 1;
    for (const MaterialId first : listed_) {
        if (!reaction.between[0].matches(first)) continue;
        bool has_partner = false;
        for (int second = 0; second <= std::ssize(listed_); ++second) {
            if (!reaction.between[1].matches(static_cast<MaterialId>(second))) continue;
            // Each pair of materials has one reaction. The last one written wins, in whichever order it names
            // the two.
            if (reaction_numbers_[second * 256 + first] != number) reaction_numbers_[second * 256 + first] = 0;
            reaction_numbers_[first * 256 + second] = number;
            (reaction.charged ? bands_.electrolytes : partners_[first]).insert(static_cast<MaterialId>(second));
            has_partner = true;
        }
        if (reaction.charged || !has_partner) continue;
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

    if (material.is_ray()) bands_.rays.insert(id);
    if (!material.script.empty()) {
        bands_.scripted.insert(id);
        bands_.has_scripts = true;
    }
    if (material.douses) bands_.dousers.insert(id);
    if (is_active(material) || reactive_.contains(id)) bands_.always_active.insert(id);
    if (!is_active(material) && reactive_.contains(id)) bands_.only_reactive.insert(id);
}

std::optional<MaterialId> MaterialTable::find(std::string_view name) const {
    const Material* material = catalogue_->find(name);
    if (material == nullptr) return std::nullopt;
    if (material->behavior == Behavior::Empty) return empty_id;
    const MaterialId id = ids_[catalogue_->index_of(*material)];
    return id == empty_id ? std::nullopt : std::optional(id);
}

Atom MaterialTable::make(MaterialId id, Random& random, std::optional<Heat> heat) const {
    assert(id <= listed_.size());
    if (id == empty_id) return {};
    Atom atom{.material = id, .shade = static_cast<std::uint8_t>(random.bits() & brightest_shade)};
    atom.heat = noticeable(id, heat.value_or(materials_[id].heat));
    if (bands_.is_gas(id)) atom.fall = longest_wander;

    if (materials_[id].keeps_color) atom.extras.tint = materials_[id].colors[atom.shade % 2];
    return atom;
}

Atom MaterialTable::remake(const Atom& old, MaterialId id, Random& random, std::optional<Heat> heat) const {
    Atom atom = make(id, random, heat);
    if (old.material == empty_id || id == empty_id) return atom;
    atom.shade = old.shade;
    atom.extras.mark = old.extras.mark;
    if (bands_.is_gas(id) && !bands_.is_gas(old.material) && materials_[id].expansion > 1)
        atom.state = Atom::fresh_gas;
    if (old.has_current() && bands_.is_liquid(id)) atom.set_current(old.extras.current);
    if (materials_[old.material].keeps_color && materials_[id].keeps_color) atom.extras.tint = old.extras.tint;
    if (old.is_painted() && old.mode() != Mode::Burning && !bands_.is_gas(id)) atom.paint(old.extras.tint);
    return atom;
}

}  // namespace scree
