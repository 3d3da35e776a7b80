#pragma once

#include "scree/world/materials/material.hpp"

namespace scree {

// The single list of a material file's keys, with the range of each number. Text files, saves and the editor
// each walk it with their own *form*, which is a visitor with an overload of `field` for each type.

void list_keys(auto& form, Either<StateChange> auto& change, bool cooling) {
    form.field("at", change.at);
    form.field("into", change.into);
    form.field("latent_heat", change.latent_heat, 0.0, 1e4);
    if (cooling) form.field("remembers", change.remembers);
}

void list_keys(auto& form, Either<Material> auto& material) {
    constexpr int longest_time = 1'000'000;  // ticks
    form.section("Look");
    form.field("description", material.description);
    form.field("category", material.category);
    form.field("keywords", material.keywords);
    form.field("color", material.colors);
    form.field("pattern", material.pattern);
    form.field("opacity", material.opacity, 0.0, 1.0);
    form.field("glow", material.glow, 0.0, 1.0);
    form.field("keeps_color", material.keeps_color);

    form.section("Rays");
    form.field("refraction", material.refraction, 1.0, 4.0);
    form.field("dispersion", material.dispersion, 0.0, 0.5);
    form.field("reflects", material.reflects);
    form.field("gives_off", material.gives_off);
    form.field("activity", material.activity);
    form.field("range", material.range, 0.0, 1e4);
    form.field("senses_rays", material.senses_rays);

    form.section("Sound");
    form.field("pitch", material.pitch, 0.0, 8000.0);
    form.field("ring", material.ring, 0.0, 2.0);

    form.section("Body");
    form.field("behavior", material.behavior);
    form.field("tags", material.tags);
    form.field("density", material.density, 0.001, 1e6);
    form.field("spread", material.spread);
    form.field("repose", material.repose, 18, 63);
    form.field("hardness", material.hardness, 0, 1000);
    form.field("friction", material.friction, 0.0, 2.0);
    form.field("bounce", material.bounce, 0.0, 0.95);
    form.field("indestructible", material.indestructible);
    form.field("shatters_into", material.shatters_into);
    form.field("mirror_image", material.mirror_image);
    form.field("breaking_speed", material.breaking_speed, 0.0, 1e4);
    form.field("tensile_strength", material.tensile_strength, 0.0, 1e9);
    form.field("compressive_strength", material.compressive_strength, 0.0, 1e9);
    form.field("harm", material.harm, 0.0, 100.0);
    form.field("expansion", material.expansion, 0.0, 2000.0);

    form.section("Heat");
    form.field("temperature", material.heat);
    form.field("thermostat", material.thermostat);
    form.field("conductivity", material.conductivity, 0.0, 1e4);
    form.field("heat_capacity", material.heat_capacity, 10.0, 1e5);
    form.change("when_hot", material.when_hot, false);
    form.change("when_cold", material.when_cold, true);

    form.section("Fire");
    auto& burning = material.burning;
    form.field("flammability", burning.flammability);
    form.field("ignites_at", burning.ignites_at);
    form.field("burn_time", burning.ticks, 1, longest_time);
    form.field("burn_temperature", burning.heat);
    form.field("burns_into", burning.into);
    form.field("burns_under_water", burning.under_water);
    form.field("smolders", burning.smolders);
    form.field("flame", burning.flame);
    form.field("embers", burning.embers);
    form.field("soot", material.soot, 0.0, 1.0);
    form.field("explosion", burning.explosion, 0, 10'000);
    form.field("ignites", material.ignites);
    form.field("douses", material.douses);
    form.field("oxidizes", material.oxidizes);
    form.field("permeable", material.permeable);

    form.section("Circuits");
    form.field("conducts", material.conducts);
    form.field("conducts_above", material.conducts_above);
    form.field("powers", material.powers);
    form.field("lamp", material.lamp);
    form.field("spark_heating", material.spark_heating, 0, 1000);
    form.field("insulated", material.insulated);
    form.field("magnetic", material.magnetic);
    form.field("threshold", material.threshold, -1e3, 1e5);
    form.field("leads_to", material.leads_to);

    form.section("Life");
    form.field("lifetime", material.lifetime, 0, longest_time);
    form.field("decays_into", material.decays_into);
    form.field("starves_in", material.starves_in, 0, longest_time);
    form.field("seeks", material.seeks);
    form.field("moves_through", material.moves_through);
    form.field("stem", material.growth.stem);
    form.field("tip", material.growth.tip);
    form.field("crown", material.growth.crown, 0, 12);
    form.field("height", material.growth.height, 1, 250);
    form.field("branching", material.growth.branching);
    form.field("needs_light", material.growth.needs_light);

    form.field("script", material.script);
}

/// Lists the keys of a reaction, except `between` and `into`.
void list_keys(auto& form, Either<Reaction> auto& reaction) {
    form.field("chance", reaction.chance);
    form.field("emits", reaction.emits);
    form.field("temperature", reaction.heat);
    form.field("heating", reaction.heating, -1000, 3000);
    form.field("feeds", reaction.feeds, 0.0, 0.9);
    form.field("stains", reaction.stains);
    form.field("bleaches", reaction.bleaches);
    form.field("hotter_than", reaction.hotter_than);
    form.field("resting_on", reaction.resting_on);
    form.field("charged", reaction.charged);
    form.field("lit", reaction.lit);
    form.field("dark", reaction.dark);
}

template <class Type>
concept Named = Either<Type, MaterialRef> || Either<Type, Selector>;

/// A form that calls `visit` for each `Products`, `MaterialRef` and `Selector`, if `visit` accepts that type.
template <class Visit>
struct NameForm {
    Visit& visit;

    static void section(std::string_view /*title*/) {}
    void field(std::string_view /*key*/, Either<MaterialRef> auto& reference) { offer(reference); }
    void field(std::string_view /*key*/, Either<Selector> auto& selector) { offer(selector); }
    void field(std::string_view /*key*/, Either<Products> auto& products) {
        for (auto& share : products.shares) offer(share.material);
        offer(products);
    }
    static void field(std::string_view /*key*/, auto& /*other*/, auto... /*range*/) {}
    void change(std::string_view key, auto& change, bool /*cooling*/) {
        if (change) field(key, change->into);
    }
    void offer(auto& value) {
        if constexpr (std::invocable<Visit&, decltype(value)>) visit(value);
    }
};

void visit_names(Either<Material> auto& material, auto visit) {
    NameForm<decltype(visit)> form{visit};
    list_keys(form, material);
}

void visit_names(Either<Reaction> auto& reaction, auto visit) {
    NameForm<decltype(visit)> form{visit};
    for (auto& side : reaction.between) form.offer(side);
    for (auto& side : reaction.into)
        if (side) form.field("into", *side);
    list_keys(form, reaction);
}

void visit_names(Either<MaterialLibrary> auto& library, auto visit) {
    for (auto& material : library.materials) visit_names(material, visit);
    for (auto& reaction : library.reactions) visit_names(reaction, visit);
}

}  // namespace scree
