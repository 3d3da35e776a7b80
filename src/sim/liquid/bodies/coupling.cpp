#include "sim/liquid/bodies/coupling.hpp"
#include <map>
#include "scree/world/each_body.hpp"
#include "sim/liquid/tuning.hpp"

namespace scree::liquid {
namespace {

using Meets = OutlineFace::Meets;

/// Faces that follow one another mostly share a patch.
void add_patch(std::vector<CoupledBody::Patch>& patches, int id, Twist area) {
    if (!patches.empty() && patches.back().id == id)
        patches.back().area = patches.back().area + area;
    else
        patches.push_back({id, area});
}

Twist motion_of(const Body& body) {
    return body.awake ? Twist{body.motion.velocity, body.motion.spin} : Twist{};
}

/// The velocity along a face that a unit of each part of the body's motion gives it.
Twist tangent_of(const CoupledBody& body, const OutlineFace& face) {
    const Vec2 along = is_vertical(face.side) ? Vec2{1, 0} : Vec2{0, 1};
    return {along, cross(center_of(face.cell) + to_vec(four_neighbors[face.side]) * 0.5F - body.center, along)};
}

Vec2 velocity_in(const Flow& flow, int mac) {
    return {flow.velocity[horizontal][mac], flow.velocity[vertical][mac]};
}

/// The mass of liquid that a face would share its velocity with in a tick, by viscosity and by skin friction.
float friction_of(const Flow& flow, int mac, float slip) {
    return flow.density[mac] * (std::min(flow.viscosity[mac], most_diffused_viscosity) / sheared_depth +
                                body_friction * std::abs(slip));
}

/// How far the grid shows the atoms of a body from where its placement means them to be, on average. It matters
/// only for a small body.
Vec2 mean_rounding(const Body& body) {
    if (body.atom_count > largest_rounded_body || !body.awake) return {};
    const Placement& placement = body.placement;
    Point shown;
    Point meant;
    body.slots.bounds().for_each([&](Point local) {
        if (!is_one_of(body.slots[local], {Slot::InGrid, Slot::Hidden})) return;
        shown = shown + body.cells[local] - placement.origin;
        meant = meant + local - placement.pivot;
    });
    return (to_vec(shown) - rotated(to_vec(meant), placement.angle)) *
           (1 / static_cast<float>(body.atom_count));
}

/// Sums what acts on one body. Drag and clinging liquid are inelastic collisions: each adds a mass, which has
/// the liquid's velocity, to the body's. So they are implicit, and can only lose energy.
class BodySurvey {
public:
    BodySurvey(const FluidAccess& world, const Tiles& tiles, const MacGrid& grid, const Pools& pools,
               const Flow& flow, CoupledBody& coupled)
        : body_(world.bodies[coupled.index]),
          tiles_(tiles),
          grid_(grid),
          pools_(pools),
          flow_(flow),
          coupled_(coupled) {
        coupled.is_awake = body_.awake;
        // Torques are about the center as the grid shows it, or rounding would spin a sunken ball for ever.
        coupled.center = center_of(body_.placement.origin) + rotated(body_.center, body_.placement.angle) +
                         mean_rounding(body_);
        if (body_.awake)
            coupled.free_motion =
                motion_of(body_) + Twist{Vec2{0, gravity} + body_.support, body_.support_spin};
        constexpr float unturning = 1e6F;
        join({{1, 0}}, body_.mass, coupled.free_motion.linear.x);
        join({{0, 1}}, body_.mass, coupled.free_motion.linear.y);
        join({{}, 1}, body_.inertia * (body_.is_player ? unturning : 1), coupled.free_motion.angular);
    }

    void run() {
        float open_faces = 0;
        for (const OutlineFace& face : coupled_.outline) {
            open_faces += face.meets != Meets::Wall ? 1 : 0;
            if (face.mac != 0)
                press(face);
            else if (face.air != sky)
                add_patch(coupled_.air_patches, face.air, coupled_.area_of(face));
            if (face.meets == Meets::Liquid) cling(face);
            if (face.meets == Meets::Air && body_.awake) look_ahead(face);
        }
        coupled_.displaced =
            coupled_.density * static_cast<float>(body_.atom_count) / std::max(1.0F, open_faces);
        coupled_.density /= static_cast<float>(std::max(1, coupled_.wet_faces));
        if (!body_.awake) return;
        const float speed = body_.top_speed() / bobbing_speed;
        const float resistance = damping_of_bobbing * coupled_.displaced / (1 + speed * speed);
        join({{1, 0}}, resistance, 0);
        join({{0, 1}}, resistance, 0);
        join({{}, 1}, resistance * body_.inertia / body_.mass, 0);
        coupled_.inverse_mass = mass_.inverse();
        coupled_.motion = coupled_.inverse_mass * (momentum_ + coupled_.hydrostatic_load);
    }

private:
    /// Adds a mass that moves with the body along `direction` alone, and that has this speed there.
    void join(Twist direction, float mass, float speed) {
        assert(mass >= 0);
        mass_.add_outer(direction, mass);
        momentum_ = momentum_ + direction * (mass * speed);
    }

    /// Where a face truly is. The grid shows it rounded, which would make the body float in steps.
    float height_of(const OutlineFace& face) const {
        const float shown = center_of(face.cell).y + static_cast<float>(four_neighbors[face.side].y) / 2;
        if (!is_vertical(face.side)) return shown;
        const Point origin = body_.placement.origin;
        return shown + body_.motion.position.y - center_of(origin).y +
               (body_.motion.angle - body_.placement.angle) * static_cast<float>(face.cell.x - origin.x);
    }

    void press(const OutlineFace& face) {
        const int mac = face.mac;
        const Twist area = coupled_.area_of(face);
        float depth = height_of(face) - grid_.middle_of(mac);
        if (grid_.is_wet[mac] > 0) {
            add_patch(coupled_.wet_patches, mac, area);
        } else {
            depth = grid_.is(&Segment::has_hanging, mac)
                        ? 0
                        : std::clamp(depth + block_size * (grid_.depth[mac] - 0.5F), 0.0F, block_size + 1.0F);
            if (grid_.air[mac] != sky && face.meets == Meets::Liquid)
                add_patch(coupled_.air_patches, grid_.air[mac], area);
        }
        if (pools_.of(mac).has_floor)
            coupled_.hydrostatic_load =
                coupled_.hydrostatic_load + area * (flow_.density[mac] * gravity * depth);
    }

    /// A speculative contact. A face that would get into liquid within the tick collides with it now, or the
    /// lightest body would push any liquid aside for nothing.
    void look_ahead(const OutlineFace& face) {
        const Twist area = coupled_.area_of(face);
        const float approach = -dot(area, coupled_.free_motion);
        for (int gap = 1; static_cast<float>(gap) < approach; ++gap) {
            const Point cell = face.beyond() + four_neighbors[face.side] * gap;
            const Tile* tile = tiles_.covers(chunk_of(cell)) ? tiles_.find(chunk_of(cell)) : nullptr;
            const Point local = within_chunk(cell);
            if (tile == nullptr || has_bit(tile->wall[local.y], local.x)) return;
            if (!tile->is_wet || !has_bit(tile->liquid[local.y], local.x)) continue;
            const int mac = grid_.mac_at(*tile, cell);
            const float touching = dot(velocity_in(flow_, mac), area.linear) - static_cast<float>(gap);
            if (touching + approach <= 0) return;
            coupled_.is_about_to_strike = true;
            return join(area, flow_.density[mac] * std::min(flow_.atoms[mac] / 2, touching + approach + 1),
                        touching);
        }
    }

    void cling(const OutlineFace& face) {
        const int mac = face.mac;
        const float density = flow_.density[mac];
        ++coupled_.wet_faces;
        coupled_.density += density;
        const Vec2 current = velocity_in(flow_, mac);
        const Twist area = coupled_.area_of(face);
        const float inward = dot(current, area.linear);
        if (grid_.is_wet[mac] > 0)
            join(area, density * boundary_layer, inward);
        else if (inward > dot(area, motion_of(body_)))
            join(area, density * std::max(1.0F, flow_.atoms[mac] / block_size), inward);

        // The liquid beside the face takes what it can of the friction, and the far liquid the rest.
        const Twist tangent = tangent_of(coupled_, face);
        const float along = dot(current, tangent.linear);
        const float friction = friction_of(flow_, mac, along - dot(tangent, motion_of(body_)));
        const float shared = std::min(friction, most_friction_of_a_face * density);
        join(tangent, shared, along);
        join(tangent, friction - shared, 0);
    }

    const Body& body_;
    const Tiles& tiles_;
    const MacGrid& grid_;
    const Pools& pools_;
    const Flow& flow_;
    CoupledBody& coupled_;
    TwistMatrix mass_;
    Twist momentum_;
};

void touch_liquid(const Body& body, const CoupledBody& coupled, Pools& pools, Flow& flow) {
    for (const OutlineFace& face : coupled.outline) {
        if (face.meets != Meets::Liquid) continue;
        const int mac = face.mac;
        flow.touches_body[mac] = 1;
        if (body.awake) pools.of(mac).touches_awake_body = true;
        const Twist tangent = tangent_of(coupled, face);
        const float slip = dot(tangent, motion_of(body)) - dot(velocity_in(flow, mac), tangent.linear);
        const float shared =
            std::min(friction_of(flow, mac, slip) / flow.density[mac], most_friction_of_a_face);
        flow.gain[other_axis(axis_of(face.side))][mac] +=
            slip * shared / std::max<float>(block_size, flow.atoms[mac]);
    }
}

/// Plain air beside a body is often sealed only by the rounding of its outline. Such air counts as the sky.
void open_cracks(const Body& body, const CoupledBody& coupled, bool is_piston, std::span<gas::Pocket> pockets) {
    for (const OutlineFace& face : coupled.outline) {
        if (face.air == sky || body.slot_at(face.beyond()) != Slot::Outside) continue;
        gas::Pocket& pocket = pockets[face.air];
        if (pocket.chamber && pocket.chamber->gas.vapor != 0) continue;
        const int length = std::min(std::max(pocket.box.width(), pocket.box.height()),
                                    std::max(body.footprint.width(), body.footprint.height()));
        const bool is_crack = coupled.wet_faces > 0 && pocket.volume <= widest_crack * length;
        const bool is_idle = pocket.chamber && !pocket.is_wet && !is_piston && !pocket.chamber->is_changing &&
                             std::abs(pocket.pressure) < gas::least_pressure;
        pocket.is_open = pocket.is_open || is_crack || is_idle;
    }
}

/// Liquid that is shut in and crushed has almost no limit to its pressure, so there is one to the speed that it
/// adds. It may stop a body however fast that is.
Twist limited(Twist motion, const Body& body) {
    const auto speed_of = [&](Twist each) {
        return length(each.linear) + std::abs(each.angular) * std::sqrt(body.inertia / body.mass);
    };
    const float speed = speed_of(motion);
    const float most = speed_of(motion_of(body)) + hardest_shove;
    return std::isfinite(speed) ? motion * (most / std::max(most, speed)) : motion_of(body);
}

/// A lower bound on the inertia of a body with its clinging liquid, in any direction, over its bare inertia. It
/// holds because the trace of a matrix is no less than its greatest eigenvalue. The player keeps the bare mass,
/// since steering sets its velocity outright.
float inertia_ratio_of(const Body& body, const TwistMatrix& inverse_mass) {
    const float trace = body.mass * (inverse_mass.x.linear.x + inverse_mass.y.linear.y) +
                        body.inertia * inverse_mass.angular.angular;
    return body.is_player || !(trace > 0) ? 1 : std::max(1.0F, 1 / trace);
}

bool may_touch_fluid(const Body& body, const Tiles& tiles, Rect bounds) {
    const Rect area = body.footprint.grown(1 + static_cast<int>(body.top_speed())).clipped_to(bounds);
    bool found = false;
    if (area.empty()) return false;
    chunks_of(area).for_each([&](Point position) {
        const Tile* tile = tiles.find(position);
        found = found || (tile != nullptr && (tile->is_wet || !is_clear(tile->sealed)));
    });
    return found;
}

}  // namespace

std::vector<CoupledBody> couple_bodies(const FluidAccess& world, const Tiles& tiles, const MacGrid& grid,
                                       Pools& pools, Flow& flow, std::span<gas::Pocket> pockets,
                                       Workers& workers) {
    const std::vector<FluidCoupling>& couplings = world.hand_over.couplings;
    std::vector<CoupledBody> bodies(world.bodies.size());
    for_each_body(world.bodies, workers, [&](std::size_t index) {
        const Body& body = world.bodies[index];
        if (!may_touch_fluid(body, tiles, world.grid.bounds())) return;
        bodies[index].index = index;
        bodies[index].outline = trace_outline(body, bore_of(world.matter, body) != here, tiles, grid, pools);
        BodySurvey(world, tiles, grid, pools, flow, bodies[index]).run();
    });
    std::erase_if(bodies, [](const CoupledBody& body) {
        return body.wet_faces == 0 && !body.is_about_to_strike && body.air_patches.empty();
    });
    for (const CoupledBody& coupled : bodies) {
        const Body& body = world.bodies[coupled.index];
        touch_liquid(body, coupled, pools, flow);
        if (body.awake) open_cracks(body, coupled, couplings[coupled.index].bore != here, pockets);
    }
    return bodies;
}

void load_bodies(FluidAccess& world, std::span<CoupledBody> bodies, std::span<const gas::Pocket> pockets,
                 Flow& flow) {
    for (CoupledBody& coupled : bodies) {
        const Body& body = world.bodies[coupled.index];
        FluidCoupling& coupling = world.hand_over.couplings[coupled.index];
        coupling.displaced = coupled.displaced;
        coupling.density = coupled.density;
        Twist pressing;
        for (const auto& [mac, area] : coupled.wet_patches) pressing = pressing + area * flow.pressure[mac];
        for (const auto& [air, area] : coupled.air_patches)
            pressing = pressing + area * pockets[air].solved_pressure;
        if (!coupled.is_awake) {
            coupling.load = pressing + coupled.hydrostatic_load;
            continue;
        }
        coupling.inertia_ratio = inertia_ratio_of(body, coupled.inverse_mass);
        coupled.motion = limited(coupled.motion + coupled.inverse_mass * pressing, body);
        const Twist gain = coupled.motion - coupled.free_motion;
        coupling.load = {gain.linear * body.mass, gain.angular * body.inertia};
        for (const OutlineFace& face : coupled.outline)
            if (face.meets == Meets::Liquid)
                flow.wall_speeds[opposite(face.side)][face.mac] =
                    along(face.side, coupled.velocity_at(center_of(face.beyond())));
    }
}

void list_trapped_liquid(FluidAccess& world, const Tiles& tiles, const MacGrid& grid, const Pools& pools,
                         std::span<const CoupledBody> bodies) {
    std::map<int, TrappedLiquid> trapped;
    for (const CoupledBody& body : bodies) {
        std::map<int, Twist> areas;
        for (const auto& [mac, area] : body.wet_patches)
            if (body.is_awake && pools.of(mac).air == none)
                areas[pools.of_mac[mac]] = areas[pools.of_mac[mac]] + area;
        // The areas of a body that lies within the pool, or all round it, add up to nothing.
        constexpr float least_area = 1.5F;
        for (const auto& [pool, area] : areas)
            if (length(area.linear) > least_area) trapped[pool].walls.push_back({body.index, area});
    }
    if (trapped.empty()) return;
    for (const Particle& particle : world.particles) {
        const Point cell = cell_at(particle.position);
        if (particle.waited == 0 || !world.materials->bands().is_liquid(particle.atom.material) ||
            !world.grid.bounds().contains(cell))
            continue;
        const Tile* tile = tiles.find(chunk_of(cell));
        const auto found = trapped.find(pools.of_mac[tile != nullptr ? grid.mac_at(*tile, cell) : 0]);
        if (found != trapped.end()) found->second.missing_volume += easing_of_trapped_liquid;
    }
    for (auto& [pool, liquid] : trapped) {
        // A piston backs off by half a cell a tick at most.
        float area = 0;
        for (const TrappedLiquid::Wall& wall : liquid.walls) area += length(wall.area.linear);
        liquid.missing_volume = std::min(liquid.missing_volume, area / 2);
        world.hand_over.trapped.push_back(std::move(liquid));
    }
}

}  // namespace scree::liquid
