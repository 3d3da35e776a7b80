#pragma once

// The definitions of materials and reactions, as material files give them.

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "scree/base/error.hpp"
#include "scree/base/generic.hpp"
#include "scree/base/random.hpp"
#include "scree/script/script.hpp"
#include "scree/world/atom.hpp"
#include "scree/world/materials/behavior.hpp"

namespace scree {

/// A set of materials, with a bit for each id. It is laid out so that vector code can look up a whole row at
/// once.
struct MaterialSet {
    alignas(16) std::array<std::uint8_t, 32> bytes{};

    constexpr bool contains(MaterialId id) const { return ((bytes[id / 8] >> (id % 8)) & 1) != 0; }
    constexpr void insert(MaterialId id) { bytes[id / 8] |= static_cast<std::uint8_t>(1 << (id % 8)); }
    constexpr void erase(MaterialId id) { bytes[id / 8] &= static_cast<std::uint8_t>(~(1 << (id % 8))); }
};

/// A material named in a file. The material table fills in `id`; an unnamed reference means empty.
struct MaterialRef {
    std::string name;
    Place place;
    MaterialId id = empty_id;

    bool named() const { return !name.empty(); }
};

/// Materials chosen by a name or a tag. The material table fills in `members`.
struct Selector {
    std::string name;
    Place place;
    MaterialSet members;

    bool named() const { return !name.empty(); }
    bool matches(MaterialId id) const { return members.contains(id); }
};

/// What an atom turns into: one of several materials by their shares, or else nothing.
struct Products {
    struct Share {
        MaterialRef material;
        Chance chance;
    };

    /// Shares whose sum is within this of 1 count as a whole, so that rounding never makes an atom vanish.
    static constexpr double rounding = 2e-5;

    std::vector<Share> shares;
    /// Whether any product is stationary. The material table fills this in.
    bool any_stationary = false;

    MaterialId pick(Random& random) const {
        const auto drawn = static_cast<std::uint32_t>(random.pick(Chance::certain));
        std::uint32_t total = 0;
        for (const Share& share : shares)
            if (drawn < (total += share.chance.parts())) return share.material.id;
        return total >= Chance(1 - rounding).parts() ? shares.back().material.id : empty_id;
    }
};

/// How a material's two colors are laid out. Only `Grain` is left to each atom's own shade.
enum class Pattern : std::uint8_t {
    Grain,
    Smooth,
    Wood,
    Bricks,
    Rock,
    Metal,
    Crystal,
    Weave,
    Stripes,
    Slabs,
    Soil,
    Strata,
    Sheen
};
inline constexpr std::array<std::string_view, 13> pattern_names{"grain", "smooth",  "wood",  "bricks",  "rock",
                                                                "metal", "crystal", "weave", "stripes", "slabs",
                                                                "soil",  "strata",  "sheen"};

/// Melting or boiling when hot; freezing or condensing when cold.
struct StateChange {
    Heat at = 0;
    Products into;
    double latent_heat = 0;  ///< kJ/kg
    /// The latent heat divided by the heat capacity, in units of `Heat`. The material table fills this in.
    int latent_steps = 0;
    /// Whether a molten atom freezes back into its original material, at that material's melting point.
    bool remembers = false;
};

struct Burning {
    /// The chance per tick of catching fire from each neighboring flame or burning atom.
    Chance flammability;
    std::optional<Heat> ignites_at;
    int ticks = 60;
    Heat heat = to_heat(600);
    Products into;
    MaterialRef flame;
    MaterialRef embers;
    bool under_water = false;
    bool smolders = false;  ///< Whether it glows with few flames, and only where air touches it.
    int explosion = 0;      ///< the strength of its blast, if it has one

    bool possible() const { return flammability.possible() || ignites_at.has_value(); }
};

struct Growth {
    MaterialRef stem;
    Products tip;
    int crown = 1;  ///< the radius of what the tip turns into
    int height = 20;
    Chance branching{0.08};
    bool needs_light = false;
};

/// The real density of air, in kg/m³.
inline constexpr double true_air_density = 1.2;

/// Everything that a material file says about one material; docs/materials.md gives each key.
struct Material {
    std::string name;
    Place place;
    std::string description;
    std::string category = "custom";
    std::vector<std::string> tags;
    std::vector<std::string> keywords;  ///< Other words by which a search finds it, the most typical first.
    std::array<Color, 2> colors{{{200, 200, 200}, {170, 170, 170}}};
    double glow = 0;
    Pattern pattern = Pattern::Grain;
    double opacity = 1;
    bool keeps_color = false;
    double refraction = 1;  ///< The refractive index for green light.
    double dispersion = 0;  ///< The refractive index for blue minus that for red.
    bool reflects = false;
    /// The pitch of a knock on 100 atoms, in hertz. At 0 it is derived from the other properties.
    double pitch = 0;
    double ring = 0;  ///< How long such a knock lasts, in seconds. At 0 it is derived too.

    Behavior behavior = Behavior::Solid;
    double density = 1000;  ///< kg/m³
    Chance spread{1.0};     ///< The chance per tick of moving sideways, or of its own accord.
    int repose = 34;        ///< The angle of repose, in degrees.
    /// 256 / tan(repose), which is that slope's run for a rise of 256. The material table fills this in.
    int repose_run = 0;
    int hardness = 10;
    double friction = 0.6;
    double bounce = 0.1;
    bool indestructible = false;
    MaterialRef shatters_into;
    MaterialRef mirror_image;  ///< The solid that a solid becomes in a mirrored copy, if that is another.
    /// The slowest collision that cracks the material, in cells a second. At 0 it never cracks.
    double breaking_speed = 0;
    /// The tensile stress at which the solid cracks, in kPa. The table replaces a 0 with a figure from
    /// `hardness`.
    double tensile_strength = 0;
    /// The compressive stress at which it is crushed, in kPa. The table replaces a 0 with ten times the above.
    double compressive_strength = 0;
    double harm = 0;  ///< the share of the player's health that touching it takes in a second
    /// The cells of gas that one atom stands for when it boils off, or gives as it burns. The material table
    /// replaces 0 with a default.
    double expansion = 0;

    int lifetime = 0;  ///< ticks; 0 for ever
    Products decays_into;
    int starves_in = 0;  ///< ticks without a meal; 0 for never
    Products gives_off;
    Chance activity;   ///< The chance per tick of emitting `gives_off`.
    double range = 0;  ///< The mean distance that radiation travels through water, in cells.

    Heat heat = 0;
    bool thermostat = false;
    double conductivity = 0.5;    ///< W/(m K)
    double heat_capacity = 1000;  ///< J/(kg K)
    std::optional<StateChange> when_hot;
    std::optional<StateChange> when_cold;

    Burning burning;
    double soot = 0;  ///< How much an atom blackens a solid beside it when it burns out or fades, from 0 to 1.
    bool ignites = false;
    bool douses = false;
    bool oxidizes = false;
    bool permeable = false;  ///< liquid seeps through a strand of it

    bool conducts = false;
    bool powers = false;
    bool lamp = false;
    /// An insulated conductor lights no fuel and starts no reaction while it is live.
    bool insulated = false;
    bool magnetic = false;
    int spark_heating = 0;  ///< degrees that each spark adds
    double threshold = 0;   ///< A sensor is true above this value, in °C or kPa.
    std::optional<Heat> conducts_above;
    bool senses_rays = false;  ///< Whether an atom becomes live when it stops a ray.
    MaterialRef leads_to;      ///< The portal material at which things that enter this one come out.

    Selector seeks;
    Selector moves_through;
    Growth growth;
    Script script;

    /// The mass of one atom, in atoms of water.
    float mass() const { return static_cast<float>(density / 1000); }
    /// The wind speed that lifts a light powder, in cells a tick. The powder falls through moving air at about
    /// this speed.
    float lifting_speed() const { return 1.2F * mass() * mass() + 0.2F; }
    /// Whether it stays where it is put, and so can be terrain or part of a body.
    bool is_solid() const {
        return behavior == Behavior::Solid || is_machine(behavior) || is_circuit_part(behavior);
    }
    /// A battery is a solid that powers what it touches.
    bool is_battery() const { return powers && is_solid(); }
    /// Whether an atom of this material means that there is a circuit to solve.
    bool is_circuitry() const { return is_circuit_part(behavior) || is_battery() || (lamp && is_solid()); }
    /// An appliance is a machine that always runs, unless it has a plug that controls it.
    bool is_appliance() const {
        return is_solid() && !conducts && !is_circuitry() && (thermostat || is_machine(behavior));
    }
    bool is_creature() const {
        return is_one_of(behavior, {Behavior::Flyer, Behavior::Walker, Behavior::Swimmer});
    }
    /// A ray flies as a particle under rules of its own, and never lands.
    bool is_ray() const { return is_one_of(behavior, {Behavior::Light, Behavior::Radiation, Behavior::Bolt}); }
    /// The share of light that one cell of it stops.
    float shading() const {
        const auto square = static_cast<float>(opacity * opacity);
        const float share = square * square * square * square;
        return behavior == Behavior::Empty || is_ray() ? 0 : is_gas() ? share / 32 : share;
    }
    /// Whether it looks transparent, so that what is behind it is lit and can be seen.
    bool is_see_through() const { return opacity < 0.8; }
    bool is_gas() const { return is_one_of(behavior, {Behavior::Gas, Behavior::Plasma}); }
    bool is_loose() const {
        return is_one_of(behavior, {Behavior::Liquid, Behavior::Powder, Behavior::Falling});
    }
    bool is_movable() const { return is_creature() || is_gas() || is_loose() || is_ray(); }
    /// Whether it would hang in the air, if it were made there.
    bool is_stationary() const { return is_solid() || behavior == Behavior::Grower; }
    bool acts_by_itself() const {
        return is_creature() || is_ray() || behavior == Behavior::Grower || is_machine(behavior);
    }
    /// A vapor is a gas that will fade or condense. The volume that it adds to a chamber is removed when it
    /// does.
    bool is_vapor() const {
        return is_gas() && expansion > 1 && (lifetime > 0 || (when_cold && when_cold->at > to_heat(-50)));
    }
    /// Whether soot and scorch marks show on it. They would hide what the color of a machine tells.
    bool takes_stains() const {
        return behavior == Behavior::Solid && !indestructible && !is_see_through() && glow == 0 &&
               !is_circuitry() && !thermostat;
    }
    bool burns_only_at_surface() const {
        return burning.explosion == 0 && (behavior == Behavior::Liquid || burning.smolders);
    }
    bool needs_air() const { return burning.explosion == 0 && !burning.under_water; }
    bool remembers_melting() const { return when_cold && when_cold->remembers; }
};

/// Where an atom shows in its material's color range.
inline std::uint8_t shown_shade(const Atom& atom, const Material& material) {
    if (material.behavior != Behavior::Switch) return atom.shade;
    return atom.extras.switched_on != 0 ? brightest_shade : 0;
}

/// Returns an atom's base color, ignoring effects such as heat and fire.
inline Color color_of(const Atom& atom, const Material& material) {
    if (material.keeps_color || atom.is_coated()) return atom.extras.tint;
    return mixed(material.colors[0], material.colors[1],
                 static_cast<float>(shown_shade(atom, material)) / brightest_shade);
}

/// The speed of a conveyor's belt at an atom, in cells a tick. It is positive if the belt runs clockwise around
/// the conveyor, and 0 if the atom is no conveyor or its plug has no power.
inline float belt_speed(const Atom& atom, const Material& material) {
    if (atom.state == idle_state) return 0;
    return static_cast<float>(belt_direction(material.behavior)) * material.spread.probability();
}

struct Reaction {
    std::array<Selector, 2> between;
    /// The products of each side. A side without a value stays as it is.
    std::array<std::optional<Products>, 2> into;
    Chance chance{1.0};
    Products emits;  ///< a third product, made in a free cell beside the first
    std::optional<Heat> heat;
    int heating = 0;  ///< The degrees added to both atoms.
    /// How much one meal reduces the first atom's hunger, from 0 to 0.9. The reaction waits until the atom is
    /// that hungry.
    double feeds = 0;
    bool stains = false;  ///< Whether both atoms end with the first one's color.
    /// Whether the reaction needs the second atom to be painted, and removes its paint.
    bool bleaches = false;

    // Conditions on the first of the two.
    std::optional<Heat> hotter_than;
    Selector resting_on;
    bool charged = false;
    bool lit = false;
    bool dark = false;

    /// The two names or tags in alphabetical order. Of the reactions with one pair, only the last counts.
    std::pair<std::string_view, std::string_view> pair() const {
        return std::minmax<std::string_view>({between[0].name, between[1].name});
    }
    bool involves(std::string_view name) const { return between[0].name == name || between[1].name == name; }
};

/// Materials and reactions as they were read, before names are resolved.
struct MaterialLibrary {
    std::vector<Material> materials;
    std::vector<Reaction> reactions;

    /// Returns the material with this name, or null if there is none.
    Material* find(std::string_view name) {
        const auto found = std::ranges::find(materials, name, &Material::name);
        return found == materials.end() ? nullptr : &*found;
    }
    const Material* find(std::string_view name) const {
        const auto found = std::ranges::find(materials, name, &Material::name);
        return found == materials.end() ? nullptr : &*found;
    }
};

inline bool conducts_now(const Atom& atom, const Material& material) {
    if (!material.conducts || is_one_of(atom.mode(), {Mode::Burning, Mode::Recovering})) return false;
    if (material.behavior == Behavior::Switch) return atom.extras.switched_on != 0;
    return !material.conducts_above || atom.heat > *material.conducts_above;
}

}  // namespace scree
