#include "sim/flow/hulls.hpp"
#include <ranges>
#include "scree/world/each_body.hpp"
#include "sim/flow/tuning.hpp"

namespace scree::flow {

namespace {

class HullSurvey {
public:
    HullSurvey(const World& world, const Tiles& tiles, const Network& network, std::size_t index)
        : grid_(world.grid),
          tiles_(tiles),
          network_(network),
          body_(world.bodies[index]),
          center_(body_.center_in_world()),
          hull_{.body = index} {}

    Hull run() {
        const Rect area = body_.footprint.clipped_to(grid_.bounds());
        if (area.empty()) return {};
        chunks_of(area).for_each([&](Point position) {
            if (const Tile* tile = tiles_.find(position); tile != nullptr) survey(*tile, area);
        });
        const auto is_in_chamber = [&](const Hull::Patch& patch) {
            return network_.pockets[patch.pocket].chamber.has_value();
        };
        if (wet_faces_ == 0 && std::ranges::none_of(hull_.patches, is_in_chamber)) return {};

        Immersion& immersion = hull_.immersion;
        immersion.current = immersion.current * (1 / std::max(1.0F, wet_faces_));
        immersion.viscosity /= std::max(1.0F, wet_faces_);
        immersion.displaced *= static_cast<float>(body_.atom_count) / open_faces_;
        immersion.wet_faces = wet_faces_;
        // Spray can stop a light body, but never turn it back.
        hull_.force = hull_.force + spray_ * (body_.mass / (body_.mass + spray_mass_));
        if (body_.awake) {
            hull_.motion = {body_.motion.velocity + Vec2{0, gravity} + body_.support,
                            body_.motion.spin + body_.support_spin};
            hull_.inverse_mass = 1 / body_.mass;
            hull_.inverse_inertia = body_.is_player ? 0 : 1 / body_.inertia;
        }
        return std::move(hull_);
    }

private:
    void survey(const Tile& tile, Rect area) {
        const Chunk& chunk = grid_.chunk(tile.position);
        const Rect part = area.clipped_to(chunk.area());
        for (int y = part.top & last_in_chunk, end = y + part.height(); y < end; ++y) {
            const MaskSquare& owned = chunk.owned;
            const Mask inner =
                y == 0 || y == last_in_chunk ? 0 : owned[y - 1] & owned[y + 1] & owned[y] << 1 & owned[y] >> 1;
            for_each_bit(owned[y] & ~inner & bits_within_chunk(part.left, part.right - 1), [&](int x) {
                const Point cell = tile.origin() + Point{x, y};
                if (!body_.covers(cell)) return;
                for (const Side side : sides)
                    if (!body_.covers(cell + four_neighbors[side])) survey_face(cell, side);
            });
        }
    }

    /// How much lower a column of the body is than the grid shows, without which it would float in steps.
    float rounded_off(int x) const {
        const Point origin = body_.placement.origin;
        return body_.motion.position.y - center_of(origin).y +
               (body_.motion.angle - body_.placement.angle) * static_cast<float>(x - origin.x);
    }

    void survey_face(Point cell, Side side) {
        const Point beside = cell + four_neighbors[side];
        const Tile* tile = tiles_.find(chunk_of(beside));
        if (tile == nullptr) return;
        const Point local = within_chunk(beside);
        const Vec2 outward = to_vec(four_neighbors[side]);
        const Vec2 middle = center_of(cell) + outward * 0.5F;
        const Twist area{outward * -1, -cross(middle - center_, outward)};
        const float height = middle.y + (is_vertical(side) ? rounded_off(cell.x) : 0);
        if (has_bit(tile->wall[local.y], local.x)) {
            if (is_vertical(side)) hull_.seams.push_back({height, area});
            return;
        }
        ++open_faces_;
        const int index = network_.node_at(*tile, beside);
        if (index == none || !has_bit(network_.nodes[index].wet, index_in_block(beside))) {
            if (body_.slot_at(beside) == Slot::Outside) note_outside(tile->air_at(local));
            return press({.pocket = tile->air_at(local), .area = area});
        }

        const Node& node = network_.nodes[index];
        ++wet_faces_;
        hull_.immersion.current = hull_.immersion.current + node.velocity;
        hull_.immersion.viscosity += node.viscosity * node.density;
        hull_.immersion.displaced += node.density;
        press({index, node.is_full ? sky : node.air, area});
        const float depth = node.is_full        ? height - node.centroid.y
                            : node.is_supported ? std::max(0.0F, height - node.level)
                                                : 0;
        hull_.force = hull_.force + area * (node.density * gravity * depth);
        if (!node.is_full) return take_spray(node, area, middle);
        if (!is_vertical(side) && body_.slot_at(beside) == Slot::Outside &&
            (hull_.deepest_node == none || node.bottom > network_.nodes[hull_.deepest_node].bottom))
            hull_.deepest_node = index;
    }

    void note_outside(AirId air) {
        if (air != sky && body_.awake && std::ranges::count(hull_.outside, air) == 0)
            hull_.outside.push_back(air);
    }

    void take_spray(const Node& node, Twist area, Vec2 point) {
        const float speed = dot(node.velocity - body_.velocity_off_center(point - center_), area.linear);
        if (speed <= 0) return;
        const float mass = node.density * std::max(1.0F, count_of(node.liquid) / block_size);
        spray_ = spray_ + area * (mass * speed);
        spray_mass_ += mass;
    }

    /// Faces that follow one another mostly share a patch.
    void press(const Hull::Patch& patch) {
        if (patch.node == none && patch.pocket == sky) return;
        constexpr std::size_t looked_back = 4;
        for (Hull::Patch& known : hull_.patches | std::views::reverse | std::views::take(looked_back)) {
            if (known.node != patch.node || known.pocket != patch.pocket) continue;
            known.area = known.area + patch.area;
            return;
        }
        hull_.patches.push_back(patch);
    }

    const Grid& grid_;
    const Tiles& tiles_;
    const Network& network_;
    const Body& body_;
    Vec2 center_;
    Hull hull_;
    float open_faces_ = 0;
    float wet_faces_ = 0;
    Twist spray_;
    float spray_mass_ = 0;
};

/// Plain air beside a body is often sealed only by the rounding of its outline.
void loosen_pockets(const World& world, Hull& hull, std::span<Pocket> pockets) {
    for (const AirId air : hull.outside) {
        Pocket& pocket = pockets[air];
        const bool is_thin = pocket.volume <= widest_crack * std::max(pocket.box.width(), pocket.box.height());
        const bool is_plain = !pocket.chamber || pocket.chamber->gas.vapor == 0;
        if (is_thin && is_plain && hull.immersion.wet_faces > 0) {
            hull.cracks.push_back(air);
            pocket.chamber.reset();
            pocket.softness = compliance;
        } else if (pocket.chamber && is_plain && !pocket.is_wet && std::abs(pocket.pressure) < least_pressure &&
                   !pocket.chamber->is_changing && world.immersions[hull.body].bore == here) {
            pocket.is_open = true;
        }
    }
}

/// No contact is watertight. Without the pressure in it, wood would stick to the bed of a lake.
Twist seepage(const Hull& hull, const Network& network, std::span<const float> pressures) {
    if (hull.deepest_node == none) return {};
    const Node& node = network.nodes[hull.deepest_node];
    Twist force;
    for (const Hull::Seam& seam : hull.seams) {
        const float pressure = pressures[network.unknowns[hull.deepest_node]] +
                               node.density * gravity * (seam.height - node.centroid.y);
        if (seam.height <= node.bottom + block_size && pressure > 0) force = force + seam.area * pressure;
    }
    return force;
}

/// Liquid that is shut in and crushed has almost no limit to its pressure.
Twist limited(Twist force, const Body& body) {
    const float shove =
        length(force.linear) / body.mass + std::abs(force.angular) / std::sqrt(body.mass * body.inertia);
    return std::isfinite(shove) ? force * (hardest_shove / std::max(hardest_shove, shove)) : Twist{};
}

}  // namespace

std::vector<Hull> find_hulls(const World& world, const Tiles& tiles, Network& network, Workers& workers) {
    std::vector<Hull> hulls(world.bodies.size());
    workers.for_each(hulls.size(), bodies_worth_sharing,
                     [&](std::size_t index) { hulls[index] = HullSurvey(world, tiles, network, index).run(); });
    std::erase_if(hulls, [](const Hull& hull) { return hull.patches.empty(); });
    for (Hull& hull : hulls) loosen_pockets(world, hull, network.pockets);
    for (const Hull& hull : hulls)
        for (const Hull::Patch& patch : hull.patches)
            if (patch.node != none && world.bodies[hull.body].awake)
                network.nodes[patch.node].touches_body = true;
    return hulls;
}

void finish_hulls(World& world, std::span<Hull> hulls, Network& network, std::span<const float> pressures) {
    for (Hull& hull : hulls) {
        for (const Hull::Patch& patch : hull.patches)
            if (patch.unknown != none) hull.force = hull.force + patch.area * pressures[patch.unknown];
        hull.force = limited(hull.force, world.bodies[hull.body]);
        const Twist motion = hull.motion + hull.response_to(hull.force);
        const Vec2 center = world.bodies[hull.body].center_in_world();
        for (const Hull::Patch& patch : hull.patches) {
            if (patch.node == none) continue;
            Node& node = network.nodes[patch.node];
            const Vec2 arm = node.centroid - center;
            node.wall_velocity = motion.linear + Vec2{-arm.y, arm.x} * motion.angular;
        }
        const Twist force = limited(hull.force + seepage(hull, network, pressures), world.bodies[hull.body]);
        hull.immersion.force = force.linear;
        hull.immersion.torque = force.angular;
        hull.immersion.is_measured = world.immersions[hull.body].is_measured;
        hull.immersion.bore = world.immersions[hull.body].bore;
        world.immersions[hull.body] = hull.immersion;
    }
}

}  // namespace scree::flow
