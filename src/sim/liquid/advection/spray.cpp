#include "sim/liquid/advection/spray.hpp"
#include "sim/liquid/tuning.hpp"

namespace scree::liquid {
namespace {

/// `velocity_of` is asked about each atom of liquid in a MAC cell, and gives nothing for one that stays.
void launch_from(FluidAccess& world, const MacGrid& grid, int mac, auto velocity_of) {
    Event splash;
    Tile& tile = *grid.segment_of(mac).tile;
    for_each_bit(grid.cells_of(&Segment::liquid, mac), [&](int index) {
        const Point cell = grid.corner_of(mac) + place_in_block(index);
        const Atom atom = world.grid.get(cell);
        if (!world.materials->bands().is_liquid(atom.material)) return;
        const std::optional<Vec2> velocity = velocity_of(atom);
        if (!velocity) return;
        tile.liquid[cell.y & last_in_chunk] &= ~bit(cell.x & last_in_chunk);
        if (!has_space(world.particles)) return world.grid.set(cell, atom.falling());
        launch(world.particles, {atom, center_of(cell), *velocity});
        if (velocity->y < 0)
            splash = {Event::Kind::Splash, atom.material, cell, splash.amount + 1, length(*velocity)};
        world.grid.set(cell, {});
    });
    if (splash.amount > 0) world.events.push_back(splash);
}

Vec2 change_in(const Flow& flow, int mac) {
    return {(flow.side_change[left][mac] + flow.side_change[right][mac]) / 2,
            (flow.side_change[up][mac] + flow.side_change[down][mac]) / 2};
}

/// The jet at the edge of a body that slaps the surface is thinner and faster than a block can show.
void slap(FluidAccess& world, const MacGrid& grid, const Flow& flow, int mac) {
    if (change_in(flow, mac).y > -gentlest_slap) return;
    const Vec2 velocity = flow.velocity_after(mac);
    const float excess = -velocity.y - slowest_slap;
    if (excess <= 0) return;
    Random random = world.clock.random().at(grid.corner_of(mac), Purpose::Displace);
    launch_from(world, grid, mac, [&](const Atom& atom) -> std::optional<Vec2> {
        if (!random.sample(
                Chance(spray_rate * excess * (*world.materials)[atom.material].spread.probability())))
            return std::nullopt;
        const Vec2 scatter{random.between(-spray_scatter, spray_scatter), -random.between(0, spray_scatter)};
        return velocity + scatter * length(velocity);
    });
}

/// The speed that Bernoulli's law gives a rising jet in a MAC cell, if there is liquid a few blocks upstream.
///
/// A real jet goes on narrowing and gaining speed after it has left its nozzle. Blocks are too coarse for that,
/// so their jet carries the right flux at too low a speed.
std::optional<float> speed_of_jet(const MacGrid& grid, const Flow& flow, int mac) {
    for (int blocks = 0; blocks < reach_of_jets; ++blocks) {
        mac = grid.segment_of(mac).beneath + mac % segment_size;
        if (grid.apertures[grid.size() + mac] == 0 || flow.atoms[mac] == 0) return std::nullopt;
    }
    const float head = flow.pressure[mac] / flow.density[mac] - gravity * reach_of_jets * block_size;
    return std::sqrt(std::clamp(flow.squared_speed[mac] + 2 * head, 0.0F, fastest_flow * fastest_flow));
}

/// A thin jet that shoots straight up would lose its speed to whatever falls through the same blocks, so it
/// breaks into drops.
void break_jet(FluidAccess& world, const MacGrid& grid, const Flow& flow, int mac) {
    const Vec2 velocity{flow.velocity[horizontal][mac], flow.velocity[vertical][mac]};
    if (velocity.y > -slowest_breaking_jet || 2 * std::abs(velocity.x) > -velocity.y ||
        grid.fill[mac] > thickest_breaking_jet || grid.is(&Segment::touches_wall, mac))
        return;
    const float gain = speed_of_jet(grid, flow, mac).value_or(length(velocity)) / length(velocity);
    const Vec2 jet = velocity * gain;
    // The further the blocks are from that speed, the less of the jet is left to them.
    const float chance = std::max(breaking_of_jets, 3 * std::abs(gain - 1));
    Random random = world.clock.random().at(grid.corner_of(mac), Purpose::Flow);
    launch_from(world, grid, mac, [&](const Atom& atom) -> std::optional<Vec2> {
        if (!random.sample(Chance(chance * (*world.materials)[atom.material].spread.probability())))
            return std::nullopt;
        return jet + Vec2{random.between(-jet_scatter, jet_scatter) * jet.y, 0};
    });
}

bool is_droplet(const Pool& pool) {
    return pool.moves && pool.volume <= largest_droplet && !pool.touches_wall;
}

}  // namespace

void launch_spray(FluidAccess& world, const MacGrid& grid, Pools& pools, const Flow& flow) {
    for (const Run& run : pools.runs) {
        const Pool& pool = pools.all[run.pool];
        for (int mac = run.first; mac < run.end && is_droplet(pool); ++mac) {
            const Vec2 change = change_in(flow, mac);
            launch_from(world, grid, mac, [&](const Atom& atom) {
                return atom.has_current() ? atom.extras.current.velocity() + change : flow.velocity_after(mac);
            });
        }
        if (!pool.moves || is_droplet(pool)) continue;
        run.for_each(grid.segment_of(run.first).has_air, [&](int mac) {
            if (grid.air[mac] != sky) return;
            if (pool.touches_awake_body) slap(world, grid, flow, mac);
            break_jet(world, grid, flow, mac);
        });
    }
    for (Pool& pool : pools.all) pool.moves = pool.moves && !is_droplet(pool);
}

}  // namespace scree::liquid
