#pragma once

// The material table gives a world's materials their one-byte ids, and holds the lookup tables that the rules
// use.

#include <array>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "scree/world/materials/catalogue.hpp"

namespace scree {

/// How ids are laid out. Each band is sorted by density, so "does this sink through that" is one compare:
///
///     empty | light gases | heavy gases | flyers | loose matter | fixed matter | circuitry | boundary
struct Bands {
    /// A fuel is tinder if its flammability is above this.
    static constexpr Chance least_for_tinder{1.0 / 32};

    MaterialId first_heavy_gas = 0;
    MaterialId first_flyer = 0;
    MaterialId first_loose = 0;
    MaterialId first_fixed = 0;
    MaterialId first_circuitry = 0;  ///< Circuitry counts as fixed matter too.

    MaterialSet liquids;
    MaterialSet thick;    ///< Liquids through which other atoms sink slowly.
    MaterialSet plasmas;  ///< these rise faster than gases
    MaterialSet sliding;  ///< liquids and powders
    MaterialSet solids;   ///< what terrain and bodies are made of
    MaterialSet swimmers;
    MaterialSet dusts;   ///< powders that are light enough for the wind
    MaterialSet fading;  ///< gases with a lifetime
    MaterialSet fans;
    MaterialSet rays;
    MaterialSet scripted;
    bool has_scripts = false;

    MaterialSet electrolytes;  ///< Materials that react with a live conductor.
    MaterialSet fuels;
    MaterialSet tinder;  ///< fuels that are quick to catch
    MaterialSet dousers;
    MaterialSet heat_sensitive;  ///< Materials that heat or cold changes, or makes react.
    /// Materials that have something to do even at rest and in the plain mode.
    MaterialSet always_active;
    MaterialSet only_reactive;  ///< Materials that are restless only beside a reaction partner.

    /// Whether a material is empty, or something that falling matter passes straight through.
    constexpr bool is_airy(MaterialId id) const { return id < first_loose; }
    constexpr bool is_gas(MaterialId id) const { return id != empty_id && id < first_flyer; }
    constexpr bool is_loose(MaterialId id) const { return id >= first_loose && id < first_fixed; }
    constexpr bool is_fixed(MaterialId id) const { return id >= first_fixed; }
    constexpr bool is_liquid(MaterialId id) const { return liquids.contains(id); }

    /// Whether a loose atom is falling, sinking or pouring. Such an atom must land before it turns into a
    /// stationary material, which would hang in the air.
    constexpr bool is_aloft(const Atom& atom) const {
        constexpr int pouring_speed = Current::speed_units;
        return is_loose(atom.material) &&
               (atom.fall > fall::resting || std::abs(atom.extras.current.speed_y) > pouring_speed);
    }
};

/// A material's thermal figures, in the integers that conduction works with.
struct Thermal {
    /// The fractional bits of conductance × responsiveness. That product is the share of a temperature
    /// difference that crosses one face in one tick.
    static constexpr int share_bits = 24;
    /// A flow through a face (conductance × difference in `Heat`) is ignored below this value, so that heat can
    /// sleep.
    static constexpr int least_flow = 1200;

    std::int16_t conductance = 0;
    /// The inverse of the heat capacity. An atom with 0 holds its temperature.
    std::int16_t responsiveness = 0;
    /// The responsiveness of a thermostat whose plug has no power.
    std::int16_t idle_responsiveness = 0;
    /// An atom changes state or catches fire outside the range from `coldest` to `hottest`.
    Heat coldest = INT16_MIN;
    Heat hottest = INT16_MAX;
    Heat reactive_above = INT16_MAX;  ///< the lowest `hotter_than` of its reactions
};

/// The materials that a world can hold, numbered so that a cell is one byte. It never changes once made.
class MaterialTable {
public:
    static constexpr int most_materials = 254;

    /// Builds a table of the catalogue's materials at `indices`, which must be sorted. A material's product
    /// that is not among them becomes empty, and a reaction with such a product is left out.
    MaterialTable(SharedCatalogue catalogue, std::span<const std::size_t> indices);

    /// Builds a table of the whole catalogue if that fits, and otherwise of the `needed` materials and all that
    /// they can turn into. Throws InputError if even those are too many.
    static std::shared_ptr<const MaterialTable> of(const SharedCatalogue& catalogue,
                                                   std::span<const std::string> needed = {});

    const Material& operator[](MaterialId id) const { return materials_[id]; }
    const Bands& bands() const { return bands_; }
    const std::array<Thermal, 256>& thermals() const { return thermals_; }

    /// Every material but empty, in the order of the files.
    std::span<const MaterialId> listed() const { return listed_; }
    std::optional<MaterialId> find(std::string_view name) const;
    /// Returns the id of a material that is known to be in the table. Any other name gives empty.
    MaterialId id_of(std::string_view name) const { return find(name).value_or(empty_id); }

    /// Returns those of the table's materials that have this name or tag.
    MaterialSet members_of(std::string_view selector) const;

    /// The reaction that lists `first` first, if there is one.
    const Reaction* reaction(MaterialId first, MaterialId second) const {
        const int number = reaction_numbers_[first * 256 + second];
        return number == 0 ? nullptr : &reactions_[number - 1];
    }

    bool starts_reactions(MaterialId id) const { return reactive_.contains(id); }
    /// The materials with which `id` starts a reaction that needs no electric charge.
    const MaterialSet& partners_of(MaterialId id) const { return partners_[id]; }

    MaterialId usual_flame() const { return usual_flame_; }

    /// A new atom, at its material's own temperature unless another is given.
    Atom make(MaterialId id, Random& random, std::optional<Heat> heat = {}) const;

    /// Returns the atom that `old` becomes when it turns into material `id`. It keeps its shade and its trace
    /// mark, and keeps its color unless it burns or boils.
    Atom remake(const Atom& old, MaterialId id, Random& random, std::optional<Heat> heat = {}) const;

    /// Returns `heat`, raised by one unit if it is exactly room temperature and the material cannot last there.
    /// The heat phase skips atoms at exactly that temperature, so they would never change state.
    Heat noticeable(MaterialId id, Heat heat) const {
        return heat == 0 && (thermals_[id].hottest < 0 || thermals_[id].coldest > 0) ? Heat{1} : heat;
    }

    const SharedCatalogue& catalogue() const { return catalogue_; }
    /// Returns a material's index in the catalogue.
    std::size_t index_of(MaterialId id) const { return indices_[id]; }

private:
    void number(std::span<const std::size_t> indices);
    void resolve(MaterialRef& reference) const;
    void resolve(Products& products) const;
    void resolve(Selector& selector) const;
    void resolve_names(auto& holder) const;
    void derive_figures(Material& material) const;
    void add(Reaction reaction);
    void sort_into_sets(MaterialId id);

    SharedCatalogue catalogue_;
    /// The id for each index in the catalogue. It is empty for materials that were left out.
    std::vector<MaterialId> ids_;
    std::array<std::size_t, 256> indices_{};
    MaterialId usual_flame_ = empty_id;
    std::vector<Material> materials_;
    std::vector<MaterialId> listed_;
    Bands bands_;
    std::array<Thermal, 256> thermals_;
    std::vector<Reaction> reactions_;
    std::vector<int> reaction_numbers_;
    MaterialSet reactive_;
    std::array<MaterialSet, 256> partners_;
};

}  // namespace scree
