#include "sim/flow/network.hpp"

namespace scree::flow {

namespace {

struct Speeds {
    float before = 0;
    float after = 0;
};

void add_to(Face& face, const Link& link, int neighbor, bool is_full) {
    const float weight = sign_of(link.side) * link.aperture;
    face.aperture += link.aperture;
    face.before += weight * link.before;
    face.after += weight * link.after();
    if (is_full) face.full_neighbor = neighbor;
}

void sum_faces(Network& network, Workers& workers) {
    std::vector<Faces>& faces = network.faces;
    faces.resize(network.nodes.size());
    const auto add_to_second = [&](const Link& link) {
        add_to(faces[link.second][opposite(link.side)], link, link.first, link.has_pressure);
    };
    network.for_each_tract(workers, [&](const Tract& tract, std::size_t) {
        std::fill(faces.begin() + tract.first_node, faces.begin() + tract.end_node, Faces{});
        for (const Link& link : network.links_of(tract)) {
            add_to(faces[link.first][link.side], link, link.second, link.is_submerged);
            if (tract.has(link.second)) add_to_second(link);
        }
    });
    network.for_each_outward_link(add_to_second);
}

Speeds through(const Node& node, const Faces& faces, Side side) {
    const Face& face = faces[side];
    const float scale = node.openness(side, face.aperture) / face.aperture;
    return {face.before * scale, face.after * scale};
}

/// A slope turns liquid aside without stopping it, so there a closed side does what the open one does.
Speeds at_side_of_full(const Node& node, const Faces& faces, Side side) {
    if (faces[side].aperture > 0) return through(node, faces, side);
    if (faces[opposite(side)].aperture > 0 && (!node.is_box || node.walls[side] == 0))
        return through(node, faces, opposite(side));
    const float own =
        node.atoms[side] > 0 ? node.momentum[side] / node.atoms[side] : along(side, node.velocity);
    return {own, along(side, node.wall_velocity)};
}

void find_full_field(Node& node, const Faces& faces) {
    std::array<Speeds, 4> at;
    for (const Side side : sides) at[side] = at_side_of_full(node, faces, side);

    const auto field_of = [&](auto speed) {
        return Field{Vec2{speed(at[left]) + speed(at[right]), speed(at[up]) + speed(at[down])} * 0.5F,
                     {(speed(at[right]) - speed(at[left])) / node.extent.x,
                      (speed(at[down]) - speed(at[up])) / node.extent.y}};
    };
    node.flow = field_of([](Speeds speeds) { return speeds.after; });
    node.change = field_of([](Speeds speeds) { return speeds.after - speeds.before; });
}

struct AxisMotion {
    float speed;
    float gain;
};

/// Along one axis. Thin liquid that lies against a full node is its skin, and goes with it.
AxisMotion motion_of_film(const Network& network, const Node& node, const Faces& faces, Side low) {
    const Side high = opposite(low);
    const float own = along(low, node.velocity);
    AxisMotion sum{};
    float count = 0;
    for (const Side side : sides) {
        if (faces[side].full_neighbor == none) continue;
        const Node& full = network.nodes[faces[side].full_neighbor];
        const Speeds speeds =
            side == low || side == high
                ? through(node, faces, side)
                : Speeds{along(low, full.flow.middle - full.change.middle), along(low, full.flow.middle)};
        sum = {sum.speed + speeds.after, sum.gain + speeds.after - speeds.before};
        ++count;
    }
    if (count > 0) return {sum.speed / count, sum.gain / count};

    for (const Side side : {low, high}) {
        if (faces[side].aperture == 0) continue;
        const Speeds speeds = through(node, faces, side);
        sum.gain += speeds.after - speeds.before;
        ++count;
    }
    const float gain = count > 0 ? sum.gain / count : (own + (low == up ? gravity : 0)) / (1 + node.drag) - own;
    return {own + gain, gain};
}

AxisMotion stopped_by_walls(AxisMotion motion, const Node& node, const Faces& faces, Side low) {
    const float wall = along(low, node.wall_velocity);
    const Side ahead = motion.speed > wall ? opposite(low) : low;
    return node.walls[ahead] > 0 && faces[ahead].aperture == 0
               ? AxisMotion{wall, wall - along(low, node.velocity)}
               : motion;
}

void find_film_field(const Network& network, Node& node, const Faces& faces) {
    const AxisMotion x = stopped_by_walls(motion_of_film(network, node, faces, left), node, faces, left);
    const AxisMotion y = stopped_by_walls(motion_of_film(network, node, faces, up), node, faces, up);
    node.flow = {{x.speed, y.speed}};
    node.change = {{x.gain, y.gain}};
    node.is_skin = std::ranges::any_of(faces, [](const Face& face) { return face.full_neighbor != none; });
}

}  // namespace

void find_fields(Network& network, Workers& workers) {
    sum_faces(network, workers);
    const std::vector<Faces>& faces = network.faces;
    network.for_each_node(workers, [&](Node& node, int index) {
        if (node.is_full) find_full_field(node, faces[index]);
    });
    network.for_each_node(workers, [&](Node& node, int index) {
        if (!node.is_full) return find_film_field(network, node, faces[index]);
        const auto slope = [&](Side low, Side high) {
            const auto beyond = [&](Side side) -> const Node& {
                const int other = faces[index][side].full_neighbor;
                return other != none ? network.nodes[other] : node;
            };
            const int span = 2 * node.size() + beyond(low).size() + beyond(high).size();
            return (beyond(high).flow.middle - beyond(low).flow.middle) * (2 / static_cast<float>(span));
        };
        node.flow.shear = {slope(up, down).x, slope(left, right).y};
    });
}

}  // namespace scree::flow
