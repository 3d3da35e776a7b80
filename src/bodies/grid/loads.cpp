#include "bodies/grid/loads.hpp"

#include <algorithm>

#include "bodies/grid/buoyancy.hpp"
#include "bodies/grid/drag.hpp"
#include "bodies/tuning.hpp"

namespace scree {
namespace {

using namespace tuning::loads;

/// The load that grains put on a body: the mass of those that rest in it or on it, and the impacts of those
/// that have just landed.
class GrainLoad {
public:
    GrainLoad(const Matter& matter, const Body& body)
        : matter_(matter),
          materials_(*matter.materials),
          grid_(matter.grid),
          body_(body),
          center_(body.center_in_world()) {
        const Rect area = body.footprint.clipped_to(grid_.bounds());
        for (int x = area.left; x < area.right && !body.is_player; ++x) survey_column(x, area.top, area.bottom);
    }

    float mass = 0;
    float moment = 0;  ///< The grains' mass times their arm about the center of mass.
    struct Impact {
        Vec2 point;
        float mass = 0;
        float speed = 0;
    };
    std::vector<Impact> impacts;

private:
    void survey_column(int x, int top, int bottom) {
        const Point corner = body_.footprint.corner();
        bool was_covered = body_.covers({x, top - 1});
        for (Point cell{x, top}; cell.y < bottom; ++cell.y) {
            const bool is_covered = has_atom(body_.placed_slots[cell - corner]);
            if (!std::exchange(was_covered, is_covered) && is_covered) survey_stack(cell + above);
        }
    }

    void survey_stack(Point cell) {
        const Bands& bands = materials_.bands();
        for (int outside = 0; outside < tallest_heap; --cell.y) {
            const MaterialId id = grid_.material(cell);
            if (!bands.is_loose(id) && !matter_.is_rubble(cell)) return;
            const std::int8_t speed = grid_.fall(cell);
            if (speed >= fall::hard_landing) {
                impacts.push_back({center_of(cell), materials_[id].mass(), fall::speed_of(speed)});
            } else if (bands.is_liquid(id)) {
                return;
            } else if (speed == fall::resting) {
                mass += materials_[id].mass();
                moment += materials_[id].mass() * (center_of(cell).x - center_.x);
            }
            if (body_.slot_at(cell) != Slot::Pocket) ++outside;
        }
    }

    const Matter& matter_;
    const MaterialTable& materials_;
    const Grid& grid_;
    const Body& body_;
    Vec2 center_;
};

/// Returns the largest change in load that a sleeping body ignores. That is what friction with the ground would
/// hold, or, for a floating body, what is too little to move it by a cell.
float waking_change(const Body& body, const FluidCoupling& coupling) {
    const float on_ground = std::clamp(body.mass - body.sleep.lift, 0.0F, body.mass);
    return std::max(waking_share * on_ground,
                    waking_draft * coupling.density * static_cast<float>(body.footprint.width()));
}

/// Wakes a sleeping body if its load differs from the reference by more than `tolerance`. A body that has just
/// lodged takes such a load as its reference. It keeps a reference that still fits, because that is an average,
/// and the present load includes the waves from its sudden stop.
void watch_load(Body& body, float lift, float push, float tolerance) {
    SleepState& sleep = body.sleep;
    if (sleep.grace_ticks > 0) {
        --sleep.grace_ticks;
        return;
    }
    const bool is_lodged = std::exchange(sleep.is_lodged, false);
    if (std::abs(lift - sleep.lift) + std::abs(push - sleep.push) <= tolerance) return;
    if (is_lodged) {
        std::tie(sleep.lift, sleep.push) = std::pair(lift, push);
        return;
    }
    body.wake();
    // The pressure solve treated the body as a fixed wall, so this tick's load does not apply. The fluid goes
    // on bearing its share of the weight, or the body would fall for a tick and be set bobbing again.
    body.motion.velocity.y -= gravity * std::clamp(sleep.lift / body.mass, 0.0F, 1.0F);
}

}  // namespace

void apply_loads(const BodyAccess& world, Body& body, const BodySurface& surface,
                 const FluidCoupling& coupling) {
    const Twist pressure = coupling.load + buoyancy_in_air(world, body);
    const Twist gain{pressure.linear * (1 / body.mass) + Vec2{0, gravity} + body.support,
                     pressure.angular / body.inertia + body.support_spin};
    const Twist load = pressure + aerodynamic_load(world, body, surface, gain);
    const GrainLoad grains(world.matter, body);
    const float lift = -load.linear.y / gravity - grains.mass;
    const float push = load.linear.x / gravity;
    if (!body.awake) return watch_load(body, lift, push, waking_change(body, coupling));
    body.sleep.grace_ticks = coupling.density > 0 ? ticks_of_grace : 0;
    body.sleep.lift += (lift - body.sleep.lift) * load_smoothing;
    body.sleep.push += (push - body.sleep.push) * load_smoothing;

    // Grains fall with the body, so there is a limit to how hard they can press, however heavy they are.
    constexpr float largest_mass_ratio = 12;
    const float pressing =
        gravity * std::min(1.0F, largest_mass_ratio * body.mass / std::max(grains.mass, 1.0F));
    body.motion.velocity = body.motion.velocity + load.linear * (1 / body.mass);
    body.motion.spin += load.angular / body.inertia;
    body.unsupported = body.motion;

    body.motion.velocity.y += pressing * grains.mass / body.mass;
    body.motion.spin += pressing * grains.moment / body.inertia;
    for (const auto& [point, mass, speed] : grains.impacts)
        body.apply_impulse(point, body.impulse_of_atom(point, mass, {0, speed}));
}

}  // namespace scree
