#include "sim/wind/lattice.hpp"
#include "sim/wind/tuning.hpp"

namespace scree::wind {

namespace {

constexpr auto step_ticks = static_cast<float>(ticks_per_step);

/// `flux` is in cells a tick.
void bring(Node& node, float flux, Vec2 velocity, float warmth) {
    const float share = flux * step_ticks / node.volume;
    node.inflow += share;
    node.brought_velocity = node.brought_velocity + velocity * share;
    node.brought_warmth += warmth * share;
}

Vec2 weather_at(const World& world, const Node& node) {
    return node.sees_sky ? world.air.weather.wind : Vec2{};
}

/// Each node takes after what is upwind of it, so nothing is carried through a wall.
void advect(const World& world, Lattice& lattice) {
    for (Link& link : lattice.links) {
        Node& first = lattice.nodes[link.first];
        if (link.second == outside) {
            link.speed = first.speed_at(link.side);
            const float inward = -sign_of(link.side) * link.speed;
            if (inward > 0) bring(first, inward * link.aperture, weather_at(world, first), 0);
            continue;
        }
        Node& second = lattice.nodes[link.second];
        link.speed = (first.speed_at(link.side) + second.speed_at(opposite(link.side))) / 2;
        const Breeze& upwind = *(link.speed > 0 ? first : second).breeze;
        bring(link.speed > 0 ? second : first, std::abs(link.speed) * link.aperture, upwind.middle,
              upwind.warmth);
    }
}

/// A fan needs no intake, so each of its open faces is a source.
void blow_fans(const World& world, Lattice& lattice, Point origin, const Survey& survey) {
    for (int y = 0; y < chunk_size; ++y) {
        for_each_bit(survey.fans[y], [&](int x) {
            const Point cell = origin + Point{x, y};
            const float speed = fan_speed * (*world.materials)[world.grid.material(cell)].spread.probability();
            for (const Side side : sides) {
                Node* node = lattice.node_at(world.air, cell + four_neighbors[side]);
                if (node == nullptr) continue;
                node->source += speed;
                node->flux[opposite(side)] += sign_of(side) * speed;
                node->aperture[opposite(side)] += 1;
                bring(*node, speed, to_vec(four_neighbors[side]) * speed, node->breeze->warmth);
            }
        });
    }
}

void blow_gust(const Air& air, Lattice& lattice, const Gust& gust) {
    if (Node* node = lattice.node_at(air, gust.cell)) node->source += gust.gas / step_ticks;
    if (gust.velocity == Vec2{}) return;
    for (Node& node : lattice.nodes) {
        const Vec2 offset = to_vec(node.corner - gust.cell) + Vec2{Breeze::size / 2.0F, Breeze::size / 2.0F};
        if (length(offset) <= static_cast<float>(gust.radius + Breeze::size))
            node.gain = gust.velocity - node.breeze->middle;
    }
}

/// A bit for each block that has any of these cells.
Mask blocks_with(const MaskSquare& cells) {
    Mask blocks = 0;
    for (int row = 0; row < Breeze::across; ++row) {
        Mask any = 0;
        for (int y = 0; y < Breeze::size; ++y) any |= cells[row * Breeze::size + y];
        for (int x = 0; any != 0; ++x, any >>= Breeze::size)
            blocks |= bit_if((any & edges[up]) != 0, row * Breeze::across + x);
    }
    return blocks;
}

float count_in(const Node& node, const MaskSquare& cells, Mask within) {
    return static_cast<float>(std::popcount(block_of(cells, node.breeze->block) & within));
}

/// The weight of what is loose in it.
void feel_gas(Node& node, const Survey& survey) {
    const Mask cells = node.breeze->cells;
    node.gain.y += gravity * buoyancy * step_ticks * lift_of_gas *
                   (count_in(node, survey.sinking, cells) - count_in(node, survey.rising, cells)) / node.volume;
}

/// Of the atoms in it and against it.
void feel_heat(Node& node, const Survey& survey) {
    Breeze& breeze = *node.breeze;
    const Mask nearby = BlockCells::grown(breeze.cells);
    const float warm = count_in(node, survey.warm, nearby);
    const float scorching = warm > 0 ? count_in(node, survey.scorching, nearby) : 0;
    const float cold = count_in(node, survey.cold, nearby);
    if (warm + cold == 0) return;
    const float degrees =
        ((warm - scorching) * warm_degrees + scorching * scorching_degrees + cold * cold_degrees) /
        (warm + cold);
    breeze.warmth += (degrees - breeze.warmth) * std::min(1.0F, warming * (warm + cold));
}

float spin_of(const Node& node) {
    return node.breeze->shear.y - node.breeze->shear.x;
}

/// Pushes each node round the nearest whirl.
void confine_whirls(Lattice& lattice) {
    std::vector<Vec2> toward_whirl(lattice.nodes.size());
    for (const Link& link : lattice.links) {
        if (link.second == outside) continue;
        const float rise =
            std::abs(spin_of(lattice.nodes[link.second])) - std::abs(spin_of(lattice.nodes[link.first]));
        for (const int node : {link.first, link.second})
            (link.side == right ? toward_whirl[node].x : toward_whirl[node].y) += rise;
    }
    for (std::size_t index = 0; index < toward_whirl.size(); ++index) {
        Node& node = lattice.nodes[index];
        const Vec2 way = toward_whirl[index];
        // In proportion to the speed, as the smoothing is; or the air would never come to rest.
        const float smoothing = std::min(1.0F, node.inflow);
        if (way != Vec2{})
            node.gain =
                node.gain + Vec2{way.y, -way.x} * (confinement * smoothing * spin_of(node) / length(way));
    }
}

void settle(const World& world, Node& node) {
    Breeze& breeze = *node.breeze;
    const float scale = 1 / std::max(1.0F, node.inflow);
    node.gain = node.gain + (node.brought_velocity - breeze.middle * node.inflow) * scale +
                (weather_at(world, node) - breeze.middle) * (node.sees_sky ? pull_of_wind : damping);
    breeze.warmth =
        (breeze.warmth + (node.brought_warmth - breeze.warmth * node.inflow) * scale) * (1 - cooling);
    if (std::abs(breeze.warmth) < 0.01F) breeze.warmth = 0;
    const float kelvins = to_kelvins(world.air.weather.celsius);
    node.gain.y -=
        gravity * buoyancy * step_ticks * breeze.warmth / std::max(kelvins + breeze.warmth, kelvins / 2);
}

}  // namespace

void apply_forces(World& world, Lattice& lattice) {
    advect(world, lattice);
    for (std::size_t index = 0; index < lattice.patches.size(); ++index)
        blow_fans(world, lattice, world.air.wind[index].position * chunk_size, lattice.patches[index].survey);
    confine_whirls(lattice);
    for (Node& node : lattice.nodes) settle(world, node);
    for (const auto& [survey, nodes] : lattice.patches) {
        const Mask heated = blocks_with(survey.warm) | blocks_with(survey.cold);
        const Mask gassy = blocks_with(survey.rising) | blocks_with(survey.sinking);
        for (const int index : nodes) {
            if (index == outside) continue;
            Node& node = lattice.nodes[index];
            if (has_bit(gassy, node.breeze->block)) feel_gas(node, survey);
            if (has_bit(heated, node.breeze->block)) feel_heat(node, survey);
        }
    }
    for (const Gust& gust : std::exchange(world.air.gusts, {})) blow_gust(world.air, lattice, gust);
    for (Link& link : lattice.links) {
        const Vec2 gain = lattice.nodes[link.first].gain +
                          lattice.nodes[link.second != outside ? link.second : link.first].gain;
        link.speed += along(link.side, gain) / 2;
    }
}

}  // namespace scree::wind
