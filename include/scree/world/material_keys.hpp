#pragma once

#include "scree/world/material.hpp"

namespace scree {

// The one list of a material file's keys, with the range of each number. Text files, saves and the
// editor each go through it with a form of their own, which has an overload of `field` for each type.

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
    form.field("color", material.colors);
    form.field("pattern", material.pattern);
    form.field("opacity", material.opacity, 0.0, 1.0);
    form.field("glow", material.glow, 0.0, 1.0);
    form.field("keeps_color", material.keeps_color);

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
    form.field("breaking_speed", material.breaking_speed, 0.0, 1e4);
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
    form.field("flame", burning.flame);
    form.field("embers", burning.embers);
    form.field("explosion", burning.explosion, 0, 10'000);
    form.field("ignites", material.ignites);
    form.field("douses", material.douses);
    form.field("oxidizes", material.oxidizes);

    form.section("Circuits");
    form.field("conducts", material.conducts);
    form.field("conducts_above", material.conducts_above);
    form.field("powers", material.powers);
    form.field("lamp", material.lamp);
    form.field("spark_heating", material.spark_heating, 0, 1000);
    form.field("insulated", material.insulated);
    form.field("magnetic", material.magnetic);
    form.field("threshold", material.threshold, -1e3, 1e5);

    form.section("Life");
    form.field("lifetime", material.lifetime, 0, longest_time);
    form.field("decays_into", material.decays_into);
    form.field("seeks", material.seeks);
    form.field("moves_through", material.moves_through);
    form.field("stem", material.growth.stem);
    form.field("tip", material.growth.tip);
    form.field("crown", material.growth.crown, 0, 12);
    form.field("height", material.growth.height, 1, 250);
    form.field("branching", material.growth.branching);
}

/// All but `between` and `into`.
void list_keys(auto& form, Either<Reaction> auto& reaction) {
    form.field("chance", reaction.chance);
    form.field("emits", reaction.emits);
    form.field("temperature", reaction.heat);
    form.field("hotter_than", reaction.hotter_than);
    form.field("resting_on", reaction.resting_on);
    form.field("charged", reaction.charged);
}

}  // namespace scree
