#include "game/player/vitals.hpp"

#include <algorithm>

#include "game/player/tuning.hpp"

namespace scree {
namespace {

using namespace tuning::player;

/// The effect of the player's surroundings: the single worst harm, and whether there is air to breathe.
struct Exposure {
    float rate = 0;  ///< The health lost in a second.
    Harm harm = Harm::Wounds;
    bool has_air = false;

    void suffer(Harm kind, double per_second) {
        if (per_second <= rate) return;
        rate = static_cast<float>(per_second);
        harm = kind;
    }
};

void feel(const World& world, Point cell, bool is_by_head, Exposure& exposure) {
    // The space above the world counts as air, and so does all that lies beyond an open edge.
    if (cell.y >= 0 && !world.grid.bounds().contains(cell) && world.grid.edges() == Edges::Closed) return;
    const Atom atom = world.grid.bounds().contains(cell) ? world.grid.get(cell) : Atom{};
    const Material& material = (*world.materials)[atom.material];
    const double celsius = atom.material == empty_id ? world.air.weather.celsius : to_celsius(atom.heat);
    exposure.suffer(Harm::Burns, (celsius - hottest_safe) / deadly_degrees);
    exposure.suffer(Harm::Cold, (coldest_safe - celsius) / deadly_degrees);
    exposure.suffer(Harm::Poison, material.harm);
    if (is_by_head && (atom.material == empty_id || material.oxidizes)) exposure.has_air = true;
}

Exposure exposure_of(const World& world, const Body& player) {
    const int chin = player.footprint.top + player.footprint.height() / 3;
    Exposure exposure;
    player.footprint.for_each([&](Point cell) {
        if (!player.covers(cell)) return;
        if (world.grid.bounds().contains(cell) && world.grid.get(cell).mode() == Mode::Burning)
            exposure.suffer(Harm::Burns, harm_of_burning);
        for (const Point way : four_neighbors)
            if (!player.covers(cell + way)) feel(world, cell + way, cell.y <= chin, exposure);
    });
    return exposure;
}

Vitals vitals_for(const World& world, const Body& player) {
    Vitals vitals{.home = player.footprint.corner(), .figure = Raster<Atom>(player.slots.size())};
    player.slots.bounds().for_each([&](Point local) {
        if (!has_atom(player.slots[local])) return;
        const Atom atom = atom_of(world.grid, player, local);
        vitals.figure[local] = {.material = atom.material,
                                .shade = atom.shade,
                                .extras = {.tint = atom.extras.tint, .coat = atom.extras.coat}};
    });
    return vitals;
}

/// Returns the cap on the player's health. It falls from 1 with a whole body to 0 with half of the atoms gone.
float most_health(const Vitals& vitals, const Body& player) {
    const auto whole = std::ranges::count_if(vitals.figure.values(),
                                             [](const Atom& atom) { return atom.material != empty_id; });
    return std::clamp(
        2 * static_cast<float>(player.atom_count) / static_cast<float>(std::max<std::ptrdiff_t>(whole, 1)) - 1,
        0.0F, 1.0F);
}

void update_health_and_breath(const World& world, Body& player, Vitals& vitals, float squeeze) {
    Exposure exposure = exposure_of(world, player);
    exposure.suffer(Harm::Crushing, (squeeze / safe_squeeze - 1) * harm_of_squeeze);
    if (vitals.breath == 0) exposure.suffer(Harm::Suffocation, harm_of_suffocating);
    if (exposure.rate > 0) vitals.harm = exposure.harm;
    // A player who is being crushed is kept awake, because a sleeping body would feel no squeeze after Box2D's
    // world was dropped.
    if (exposure.harm == Harm::Crushing) player.wake();

    const float gasp = exposure.has_air ? 1 / seconds_to_catch_breath : -1 / seconds_of_breath;
    const float gain = exposure.rate > 0 ? -exposure.rate : healing;
    const std::pair before(vitals.health, vitals.breath);
    vitals.breath = std::clamp(vitals.breath + gasp / ticks_per_second, 0.0F, 1.0F);
    vitals.health = std::clamp(vitals.health + gain / ticks_per_second, 0.0F, most_health(vitals, player));
    vitals.is_steady =
        before == std::pair(vitals.health, vitals.breath) && vitals.is_alive() && !vitals.carried;
    if (vitals.is_steady) vitals.harm = Harm::Wounds;
    if (const int way = world.people[player.author.person].steering.direction.x; way != 0) vitals.facing = way;
}

/// Finds where to respawn: the first place from `home` upward where the figure fits in air, or failing that in
/// liquid.
std::optional<Point> place_to_return(const World& world, const Vitals& vitals) {
    const Bands& bands = world.materials->bands();
    const Point size = vitals.figure.size();
    const Rect corners = Rect::sized({}, world.grid.size() - size + Point{1, 1});
    if (corners.empty()) return std::nullopt;
    for (const bool may_swim : {false, true}) {
        int clear_rows = 0;
        const Point home = corners.clamp(vitals.home);
        for (int y = home.y + size.y - 1; y >= 0; --y) {
            bool is_clear = true;
            for (int x = home.x; x < home.x + size.x; ++x)
                is_clear = is_clear && (bands.is_airy(world.grid.material({x, y})) ||
                                        (may_swim && bands.is_liquid(world.grid.material({x, y}))));
            clear_rows = is_clear ? clear_rows + 1 : 0;
            if (clear_rows == size.y) return Point{home.x, y};
        }
    }
    return std::nullopt;
}

void bring_player_back(World& world, Bodies& bodies, PersonId person) {
    std::optional<Vitals>& vitals = world.people[person].vitals;
    Vitals fresh{.home = vitals.value().home, .figure = vitals.value().figure};
    if (const Body* remains = world.player(person)) bodies.remove(remains->id);
    vitals.reset();
    const std::optional<Point> corner = place_to_return(world, fresh);
    if (!corner) return;

    std::vector<PlacedAtom> atoms;
    fresh.figure.bounds().for_each([&](Point local) {
        if ((*world.materials)[fresh.figure[local].material].is_solid())
            atoms.push_back({*corner + local, fresh.figure[local]});
    });
    bodies.add(atoms, {.is_player = true, .author = {person}});
    if (world.player(person) != nullptr) vitals = std::move(fresh);
}

}  // namespace

void update_vitals(World& world, Bodies& bodies, PersonId person) {
    Body* player = world.player(person);
    std::optional<Vitals>& known = world.people[person].vitals;
    if (!known && player == nullptr) return;
    Vitals& vitals = known ? *known : known.emplace(vitals_for(world, *player));
    if (!vitals.is_alive()) {
        if (++vitals.ticks_dead >= Vitals::ticks_to_return) bring_player_back(world, bodies, person);
        return;
    }
    if (player != nullptr) {
        update_health_and_breath(world, *player, vitals, bodies.squeeze_on(*player));
    } else {
        if (vitals.harm == Harm::Wounds && world.grid.edges() == Edges::Open) vitals.harm = Harm::Falling;
        vitals.health = 0;
        vitals.is_steady = false;
    }
    if (vitals.is_alive()) return;

    world.events.push_back({.kind = Event::Kind::Death,
                            .cell = player != nullptr ? player->placement.origin : vitals.home,
                            .amount = 1});
    if (player == nullptr) return;
    constexpr float toppling_spin = 0.12F;
    bodies.drop_physics();
    player->wake();
    player->motion.spin = static_cast<float>(-vitals.facing) * toppling_spin;
}

void dismiss_erased_players(World& world, Bodies& bodies) {
    for (Body& body : world.bodies) {
        if (!body.is_player) continue;
        std::optional<Vitals>& vitals = world.people[body.author.person].vitals;
        if (!vitals || !bodies.note_changes(body) || most_health(*vitals, body) > 0) continue;
        body.is_player = false;
        vitals.reset();
    }
}

}  // namespace scree
