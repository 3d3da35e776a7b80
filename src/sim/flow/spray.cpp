#include "sim/flow/spray.hpp"
#include "sim/flow/tuning.hpp"

namespace scree::flow {

namespace {

/// `velocity_of` is asked about each atom of liquid, and gives nothing for one that stays.
void launch_from(World& world, const Node& node, auto velocity_of) {
    Event splash;
    for_each_bit(node.liquid, [&](int index) {
        const Point cell = node.corner + place_in_block(index);
        const Atom atom = world.grid.get(cell);
        if (!world.materials->bands().is_liquid(atom.material) || world.grid.is_owned(cell)) return;
        const std::optional<Vec2> velocity = velocity_of(atom);
        if (!velocity) return;
        if (!world.has_space_for_particles()) return world.grid.set(cell, atom.falling());
        world.launch({atom, center_of(cell), *velocity});
        if (velocity->y < 0)
            splash = {Event::Kind::Splash, atom.material, cell, splash.amount + 1, length(*velocity)};
        world.grid.set(cell, {});
    });
    if (splash.amount > 0) world.events.push_back(splash);
}

/// The jet at the edge of a slap is thinner and faster than a block can show.
void slap(World& world, const Node& node) {
    const float excess = -node.flow.middle.y - slowest_slap;
    if (excess <= 0 || node.change.middle.y > -gentlest_slap) return;
    Dice dice = world.dice().at(node.corner, Purpose::Displace);
    launch_from(world, node, [&](const Atom& atom) -> std::optional<Vec2> {
        if (!dice.roll(Chance(spray_rate * excess * (*world.materials)[atom.material].spread.probability())))
            return std::nullopt;
        const Vec2 scatter{dice.between(-spray_scatter, spray_scatter), -dice.between(0, spray_scatter)};
        return node.flow.middle + scatter * length(node.flow.middle);
    });
}

bool is_droplet(const Pool& pool) {
    return pool.flows && pool.atoms <= largest_droplet && !pool.touches_wall;
}

}  // namespace

void launch_spray(World& world, Network& network) {
    for (Node& node : network.nodes) {
        const Pool& pool = network.pools[node.pool];
        if (pool.touches_body && !node.is_covered && !node.is_wide && node.air == sky && node.wet != node.open)
            slap(world, node);
        if (!is_droplet(pool)) continue;
        node.moves = false;
        launch_from(world, node, [&](const Atom& atom) {
            return (atom.has_current() ? atom.extras.current.velocity() : node.velocity) + node.change.middle;
        });
    }
    for (Pool& pool : network.pools) pool.flows = pool.flows && !is_droplet(pool);
}

}  // namespace scree::flow
