#include "bodies/loads.hpp"

#include <algorithm>

namespace scree {
namespace {

// The share of its speed through a liquid that a body as dense as the liquid loses in a tick.
constexpr float steady_drag = 0.035F;
constexpr float drag_of_speed = 0.5F;  // times its speed over its size
constexpr float drag_of_thickness = 0.05F;
/// A bobbing body spends its motion on waves, by the width of its waterline.
constexpr float drag_of_waves = 0.6F;
/// More lift than this many times its weight would throw a body out of the liquid in one step.
constexpr float most_lift = 12;
constexpr int tallest_heap = 24;

/// The pressure around a body adds up to the weight of all the liquid that its outline keeps out. So each
/// row between its outermost atoms lifts by what the liquid beside it would weigh there, less what is in
/// it. A hull floats with no special case, and sinks when it fills.
class LoadSurvey {
public:
    LoadSurvey(const World& world, const Body& body)
        : world_(world), grid_(world.grid), body_(body), center_(body.center_in_world()) {
        const Rect area = body.footprint.clipped_to(grid_.bounds());
        rows_.reserve(body.footprint.height());
        for (int y = area.top; y < area.bottom; ++y) survey_row(area, y);
        const bool dry = displaced == 0;
        for (int x = area.left; x < area.right; ++x) {
            survey_top(area, x, dry);
            if (dry) survey_keel(area, x);
        }
    }

    // Weights are in atoms of water, and moments are about the center of mass.
    float lift = 0;
    float lift_moment = 0;
    float push = 0;  ///< to the right, where the liquid stands higher on the left
    float push_moment = 0;
    float displaced = 0;
    Vec2 displaced_moment;
    float displaced_inertia = 0;
    float widest_row = 0;  ///< the lift of one row, which is as finely as it can be known
    float waterline = 0;   ///< the lift that it gains by sinking a cell
    float thickness = 0;
    MaterialId liquid = empty_id;
    std::vector<Impulse> patter;

private:
    /// Liquid with open air under the body is lying on it, and cannot hold it up.
    bool hangs_in_air(int x) const {
        for (Point cell{x, body_.footprint.bottom}; cell.y < body_.footprint.bottom + 3; ++cell.y) {
            if (cell.y >= grid_.size().y) return false;
            if (!world_.materials->bands().is_airy(grid_.material(cell)) && grid_.fall(cell) < fall::slowest)
                return false;
        }
        return true;
    }

    /// The mass of the liquid beside a row; nothing if a solid hides it.
    std::optional<float> liquid_beside(Point cell, int direction) {
        const Bands& bands = world_.materials->bands();
        // The cell right beside a moving body is often a gap that has yet to fill.
        for (int distance = 1; distance <= 3; ++distance) {
            cell.x += direction;
            const MaterialId id = grid_.material(cell);
            if (bands.is_airy(id)) continue;
            if (!bands.is_liquid(id)) return std::nullopt;
            if (grid_.fall(cell) >= fall::hard_landing || hangs_in_air(cell.x)) continue;
            const Material& material = (*world_.materials)[id];
            liquid = id;
            thickness = 1 / std::max(material.spread.probability(), 0.01F) - 1;
            return material.mass();
        }
        return 0;
    }

    void add_lift(int x, float weight) {
        lift += weight;
        lift_moment += weight * (center_of({x, 0}).x - center_.x);
    }

    void displace(Point cell, float mass) {
        const Vec2 arm = center_of(cell) - center_;
        displaced += mass;
        displaced_moment = displaced_moment + arm * mass;
        displaced_inertia += dot(arm, arm) * mass;
    }

    /// How much lower a column of the body is than the grid shows. At the waterline that part counts too.
    float rounded_off(int x) const {
        const Point origin = body_.placement.origin;
        const float turn = body_.motion.angle - body_.placement.angle;
        return body_.motion.position.y - center_of(origin).y + turn * static_cast<float>(x - origin.x);
    }

    /// A very light body rides on the surface, with less than a cell of it wet.
    void survey_keel(Rect area, int x) {
        Point cell{x, area.bottom - 1};
        while (cell.y >= area.top && !body_.covers(cell)) --cell.y;
        const MaterialId id = grid_.material(cell + below);
        if (cell.y < area.top || !world_.materials->bands().is_liquid(id) ||
            grid_.fall(cell + below) != fall::resting)
            return;
        const float mass = (*world_.materials)[id].mass();
        add_lift(x, mass * std::max(rounded_off(x), 0.0F));
        displace(cell, mass);
        widest_row += mass;
        waterline += mass;
    }

    /// From the body's first atom in a row to its last.
    Rect extent_of_row(Rect area, int y) const {
        Rect row{area.left, y, area.right, y + 1};
        while (row.left < row.right && !body_.covers({row.left, y})) ++row.left;
        while (row.right - 1 > row.left && !body_.covers({row.right - 1, y})) --row.right;
        return row;
    }

    void survey_row(Rect area, int y) {
        rows_.push_back(extent_of_row(area, y));
        const int first = rows_.back().left;
        const int last = rows_.back().right - 1;
        if (first > last) return;

        const std::optional<float> left = liquid_beside({first, y}, -1);
        const std::optional<float> right = liquid_beside({last, y}, 1);
        const float on_left = left.value_or(right.value_or(0));
        const float on_right = right.value_or(on_left);
        const float density = (on_left + on_right) / 2;
        head_ = density == 0 ? 0 : head_ + on_left - on_right;
        if (left && right) {
            push += head_;
            push_moment += head_ * (center_of({0, y}).y - center_.y);
        }

        const Bands& bands = world_.materials->bands();

        for (int x = first; x <= last; ++x) {
            const Point cell{x, y};
            const MaterialId id = body_.covers(cell) ? empty_id : grid_.material(cell);
            if (bands.is_fixed(id)) continue;
            const bool is_cargo = bands.is_loose(id) && grid_.fall(cell) < fall::slowest;
            if (!is_cargo && density == 0 && density_above_ == 0) continue;
            const float share = (static_cast<float>(x - first) + 0.5F) / static_cast<float>(last + 1 - first);
            const float outside = on_left + (on_right - on_left) * share;
            const float inside = is_cargo ? (*world_.materials)[id].mass() : 0;
            const bool at_waterline = !is_cargo && y > area.top;
            add_lift(x, outside - inside + (at_waterline ? (density - density_above_) * rounded_off(x) : 0));
            if (!is_cargo && outside != 0) displace(cell, outside);
        }
        widest_row = std::max(widest_row, density * static_cast<float>(last + 1 - first));
        if (y > area.top)
            waterline = std::max(waterline, (density - density_above_) * static_cast<float>(last + 1 - first));
        density_above_ = density;
    }

    /// What has just landed on a column of the body, or lies heaped above the rows that count as its cargo.
    void survey_top(Rect area, int x, bool dry) {
        Point cell{x, area.top};
        while (cell.y < area.bottom && !body_.covers(cell)) ++cell.y;
        if (cell.y == area.bottom || body_.is_player) return;
        const Bands& bands = world_.materials->bands();
        for (int height = 0; height < tallest_heap && bands.is_loose(grid_.material(cell + above)); ++height) {
            --cell.y;
            const Atom atom = grid_.get(cell);
            const float mass = (*world_.materials)[atom.material].mass();
            if (atom.fall >= fall::hard_landing)
                patter.push_back(
                    {cell, {0, mass * std::max(0.0F, fall::speed_of(atom.fall) - body_.motion.velocity.y)}});
            else if (atom.fall == fall::resting && (dry || !bands.is_liquid(atom.material)) &&
                     (cell.y < area.top || !rows_[cell.y - area.top].contains(cell)))
                add_lift(x, -mass);
        }
    }

    const World& world_;
    const Grid& grid_;
    const Body& body_;
    Vec2 center_;
    std::vector<Rect> rows_;  ///< from the first atom of each to its last
    float density_above_ = 0;
    float head_ = 0;
};

/// The speed of the liquid on the two sides of a body.
Vec2 current_around(const World& world, const Body& body, MaterialId liquid) {
    float speed = 0;
    for (const int x : {body.footprint.left - 4, body.footprint.right + 3}) {
        const auto column =
            std::ranges::equal_range(world.currents, x, {}, [](const Current& each) { return each.surface.x; });
        const auto found = std::ranges::find_if(column, [&](const Current& each) {
            return each.liquid == liquid &&
                   each.surface.y<body.footprint.bottom&& static_cast<float>(each.surface.y) +
                                  each.opening> static_cast<float>(body.footprint.top);
        });
        if (found != column.end()) speed += found->speed / 2;
    }
    return {speed, 0};
}

/// Implicit, so that it can stop a light body but never turn it back.
void drag(Body& body, const LoadSurvey& survey, Vec2 current) {
    const Vec2 arm = survey.displaced_moment * (1 / survey.displaced);
    const Vec2 point = body.center_in_world() + arm;
    const Vec2 slip = body.velocity_at(point) - current;
    const float size = std::sqrt(static_cast<float>(body.atom_count));
    const float rate = steady_drag + drag_of_speed * length(slip) / size + drag_of_thickness * survey.thickness;
    const float yielding = 1 / body.mass + dot(arm, arm) / body.inertia;
    body.apply_impulse(point, slip * -(rate * survey.displaced / (1 + rate * survey.displaced * yielding)));
    const float own_inertia = std::max(0.0F, survey.displaced_inertia - dot(arm, arm) * survey.displaced);
    // A body that draws less than a cell would otherwise hop from one whole row to the next.
    const float shallowness = survey.waterline / body.mass;
    const float waves = shallowness * (drag_of_waves + shallowness);
    body.motion.velocity.y /= 1 + waves;
    body.motion.spin /= 1 + 2 * rate * own_inertia / body.inertia + waves;
}

}  // namespace

float apply_loads(const World& world, Body& body) {
    const LoadSurvey survey(world, body);

    if (!body.awake) {
        const float change = std::abs(survey.lift - body.calm.lift) + std::abs(survey.push) / 8;
        if (change < std::max(0.1F * body.mass, 1.2F * survey.widest_row)) return survey.displaced;
        body.wake();
    }

    const float scale =
        std::min(1.0F, most_lift * body.mass / std::max({std::abs(survey.lift), std::abs(survey.push), 1.0F}));
    body.motion.velocity =
        body.motion.velocity + Vec2{survey.push, -survey.lift} * (scale * gravity / body.mass);
    body.motion.spin -= scale * gravity * (survey.lift_moment + survey.push_moment) / body.inertia;
    for (const Impulse& impulse : survey.patter)
        body.apply_impulse(
            center_of(impulse.cell),
            impulse.momentum * (body.mass / (body.mass + static_cast<float>(survey.patter.size()))));
    // An average, so that a body which dozes off in mid-bob wakes again.
    constexpr float recent_share = 0.1F;
    body.calm.lift += (survey.lift - body.calm.lift) * recent_share;
    if (survey.displaced == 0) return survey.displaced;

    // Box2D adds gravity later. Drag must act on that as it does on the lift, or a body would float too deep.
    body.motion.velocity.y += gravity;
    drag(body, survey, current_around(world, body, survey.liquid));
    body.motion.velocity.y -= gravity;

    return survey.displaced;
}

}  // namespace scree
