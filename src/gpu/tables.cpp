#include "scree/gpu/tables.hpp"

#include <map>

namespace scree::gpu {
namespace {

class TableMaker : layout::Words {
public:
    TableMaker(const MaterialTable& materials, Tables& tables) : materials_(materials), tables_(tables) {
        tables.lists.resize(pair_count);
        for (int id = 0; id <= boundary_id; ++id)
            tables.traits.push_back(traits_of(static_cast<MaterialId>(id)));
        for (const MaterialId first : materials.listed())
            for (int second = 0; second <= std::ssize(materials.listed()); ++second)
                add_pair(first, static_cast<MaterialId>(second));
        // A dummy entry is added, because a GPU buffer must not be empty.
        tables.recipes.emplace_back();
    }

private:
    static std::uint32_t flag_if(bool holds, std::uint32_t flag) { return holds ? flag : 0; }
    std::uint32_t next_index() const { return static_cast<std::uint32_t>(tables_.lists.size()); }

    /// Appends products to `lists`, and returns their handle, which layout.glsl describes. Rays become empty
    /// cells, since on the GPU they would hang where they were made.
    std::uint32_t add(const Products& products) {
        const std::uint32_t first = next_index();
        std::uint32_t total = 0;
        MaterialId id = empty_id;
        for (const Products::Share& share : products.shares) {
            id = materials_[share.material.id].is_ray() ? empty_id : share.material.id;
            total = std::min(certain, total + share.chance.parts());
            if (total > 0) tables_.lists.push_back((total - 1) << 8 | id);
        }
        const bool is_whole = total >= Chance(1 - Products::rounding).parts();
        tables_.lists.push_back((certain - 1) << 8 | (is_whole ? id : empty_id));
        return first | flag_if(products.any_stationary, would_hang_bit);
    }

    std::uint32_t add(const Selector& selector) {
        if (!selector.named()) return 0;
        const std::uint32_t first = next_index();
        append(tables_.lists, std::bit_cast<std::array<std::uint32_t, 8>>(selector.members.bytes));
        return first;
    }

    Transition add(const std::optional<StateChange>& change, bool can_change, int never) {
        return change && can_change ? Transition{change->at, change->latent_steps, add(change->into)}
                                    : Transition{never, 0, 0};
    }

    std::uint32_t flags_of(const Material& material) const {
        using enum Behavior;
        return flag_if(material.is_gas() || material.behavior == Empty, airy_flag) |
               flag_if(material.behavior == Liquid, liquid_flag) |
               flag_if(material.behavior == Powder, powder_flag) | flag_if(material.is_loose(), loose_flag) |
               flag_if(material.behavior == Plasma, plasma_flag) |
               flag_if(material.behavior == Cloner, cloner_flag) | flag_if(material.ignites, ignites_flag) |
               flag_if(material.douses, douses_flag) | flag_if(material.burning.explosion > 0, explosive_flag) |
               flag_if(material.burning.under_water, waterproof_flag) |
               flag_if(material.remembers_melting(), remembers_flag) |
               flag_if(material.indestructible, indestructible_flag) |
               flag_if(material.keeps_color, keeps_color_flag);
    }

    Traits traits_of(MaterialId id) {
        const Material& material = materials_[id];
        const Burning& burning = material.burning;
        const bool can_change = !material.indestructible && !stands_still(material);
        const bool gives_matter = std::ranges::any_of(
            material.gives_off.shares,
            [&](const Products::Share& share) { return !materials_[share.material.id].is_ray(); });
        return {.flags = flags_of(material),
                .weight = id == empty_id ? 2 * materials_.bands().first_heavy_gas - 1
                          : material.is_gas() || material.is_loose() ? 2 * id
                                                                     : -1,
                .spread = material.spread.parts(),
                .repose_run = material.repose_run,
                .lifetime = stands_still(material) || material.lamp ? 0 : material.lifetime,
                .decays_into = add(material.decays_into),
                .gives_off = add(material.gives_off),
                .activity = gives_matter ? material.activity.parts() : 0,
                .color = as_number(material.colors[0]),
                .heat = material.heat,
                .conductance = materials_.thermals()[id].conductance,
                .responsiveness = materials_.thermals()[id].responsiveness,
                .when_hot = add(material.when_hot, can_change, no_heat),
                .when_cold = add(material.when_cold, can_change, -no_heat),
                .flammability = can_change ? burning.flammability.parts() : 0,
                .ignites_at = can_change && burning.ignites_at ? *burning.ignites_at : no_heat,
                .burn_time = burning.ticks,
                .burn_heat = burning.heat,
                .burns_into = add(burning.into),
                .flame = materials_[burning.flame.id].is_ray() ? empty_id : burning.flame.id};
    }

    Recipe recipe_of(const Reaction& reaction) {
        const auto& [first, second] = reaction.into;
        const bool emits = !reaction.emits.shares.empty();
        const bool is_mutual =
            (first && second) || emits || reaction.heat || reaction.heating != 0 || reaction.stains;
        return {.flags = flag_if(is_mutual, mutual_flag) | flag_if(reaction.stains, stains_flag) |
                         flag_if(reaction.bleaches, bleaches_flag),
                .chance = reaction.chance.parts(),
                .first_into = first ? add(*first) : 0,
                .second_into = second ? add(*second) : 0,
                .emits = emits ? add(reaction.emits) : 0,
                .heat = reaction.heat ? *reaction.heat : no_heat,
                .heating = reaction.heating * heat_per_degree,
                .hotter_than = reaction.hotter_than ? *reaction.hotter_than : -no_heat,
                .resting_on = add(reaction.resting_on)};
    }

    void add_pair(MaterialId first, MaterialId second) {
        const Reaction* reaction = materials_.reaction(first, second);
        if (reaction == nullptr || reaction->charged || reaction->lit || reaction->dark ||
            reaction->feeds > 0 || stands_still(materials_[first]) || stands_still(materials_[second]))
            return;
        std::uint32_t& number = numbers_[reaction];
        if (number == 0) {
            tables_.recipes.push_back(recipe_of(*reaction));
            number = static_cast<std::uint32_t>(tables_.recipes.size());
        }
        // If a pair reacts either way round, only one order is entered, so that both cells agree on which is
        // first.
        if (tables_.lists[second * 256 + first] == 0) tables_.lists[first * 256 + second] = number;
        for (const MaterialId id : {first, second}) tables_.traits[id].flags |= reactive_flag;
    }

    const MaterialTable& materials_;
    Tables& tables_;
    std::map<const Reaction*, std::uint32_t> numbers_;
};

}  // namespace

Tables::Tables(const MaterialTable& materials) {
    const TableMaker maker(materials, *this);
}

}  // namespace scree::gpu
