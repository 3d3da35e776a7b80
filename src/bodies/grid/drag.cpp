#include "bodies/grid/drag.hpp"

#include <numbers>

#include "bodies/tuning.hpp"

namespace scree {
namespace {

/// A sum of linear dampers on one body, integrated by backward Euler so that it is stable however light the
/// body is. A damper of coefficient c acts along the row J = (n, r × n), so the sum has the matrix
/// D = Σ c Jᵀ J.
class Dampers {
public:
    void add(Vec2 arm, Vec2 normal, float coefficient, float speed) {
        const Twist row{normal, cross(arm, normal)};
        force_ = force_ - row * (coefficient * speed);
        x_ = x_ + row * (coefficient * normal.x);
        y_ = y_ + row * (coefficient * normal.y);
        turn_ = turn_ + row * (coefficient * row.angular);
    }

    /// The force at the body's present velocity.
    Twist force() const { return force_; }

    /// Returns the force at the velocity that the body will have after this tick. That force is M dv, where
    /// (M + D) dv = force - D gain. The system is solved by Gaussian elimination.
    Twist implicit_force(const Body& body, Twist gain) const {
        const Twist right = force_ - Twist{{dot(x_, gain), dot(y_, gain)}, dot(turn_, gain)};
        const double xx = double{x_.linear.x} + body.mass;
        const double y_by_x = x_.linear.y / xx;
        const double turn_by_x = x_.angular / xx;
        const double yy = double{y_.linear.y} + body.mass - y_by_x * x_.linear.y;
        const double y_turn = y_.angular - y_by_x * x_.angular;
        const double right_y = right.linear.y - y_by_x * right.linear.x;
        const double spin =
            (right.angular - turn_by_x * right.linear.x - y_turn / yy * right_y) /
            (double{turn_.angular} + body.inertia - turn_by_x * x_.angular - y_turn * y_turn / yy);
        const double y = (right_y - y_turn * spin) / yy;
        const double x = right.linear.x / xx - y_by_x * y - turn_by_x * spin;
        return {Vec2{static_cast<float>(x), static_cast<float>(y)} * body.mass,
                static_cast<float>(spin) * body.inertia};
    }

private:
    Twist force_;
    // These are the rows of D.
    Twist x_;
    Twist y_;
    Twist turn_;
};

/// Returns the lift on a unit of chord, divided by the normal speed: density × π |vt| cos⁴ a.
float lift_damping(float normal_speed, float tangent_speed) {
    const float squared = tangent_speed * tangent_speed;
    if (squared == 0) return 0;
    const float cosine_squared = squared / (squared + normal_speed * normal_speed);
    return tuning::flight::still_air_density * std::numbers::pi_v<float> * std::abs(tangent_speed) *
           cosine_squared * cosine_squared;
}

/// Returns the speed at which a plate's own motion takes it edgewise through the air. A headwind does not add
/// to this, because the wind already presses on the plate as on a sail, which is more than its lift.
float slicing_speed(Vec2 normal, Vec2 own, Vec2 wind) {
    const float through_air = cross(normal, own - wind);
    return std::clamp(cross(normal, own), std::min(through_air, 0.0F), std::max(through_air, 0.0F));
}

class Airflow {
public:
    Airflow(const BodyAccess& world, const Body& body)
        : world_(world),
          body_(body),
          center_(body.center_in_world()),
          turn_(direction_at(body.motion.angle)),
          is_windy_(world.air.blows_at(body.footprint)),
          size_(std::max(body.slots.size().x, body.slots.size().y)) {}

    Dampers dampers;

    void press(const BodySurface::Panel& panel) {
        using namespace tuning::flight;
        const Vec2 arm = rotated(panel.middle, turn_);
        const Vec2 normal = rotated(panel.normal, turn_);
        const Vec2 own = body_.velocity_off_center(arm);
        if (!is_windy_ && dot(own, normal) <= 0) return;
        const Vec2 front = off_body(center_ + arm, normal);
        if (!is_open(cell_at(front))) return;
        const Vec2 wind = oncoming_wind(front, normal);
        const float speed = dot(own - wind, normal);
        if (speed <= 0) return;

        // The wind's share of the speed presses as the dense air of `density_of_air` does, so that sails work.
        // A balloon is carried by that air, and meets it in its own motion too.
        const float by_wind = body_.is_balloon ? speed : std::clamp(-dot(wind, normal), 0.0F, speed);
        const float exposure = panel.thinness > 0 ? exposure_at(front, normal) : 1;
        const float drag = density_of_air * tuning::sails::drag_coefficient * by_wind * by_wind +
                           still_air_density * panel.drag * exposure * (speed * speed - by_wind * by_wind);
        // Lift falls linearly from the leading edge, so it acts at a third of the chord. As the plate stalls,
        // the center of pressure moves back to the middle. A plate that is weighted between the two glides.
        const float along = slicing_speed(normal, own, wind);
        const float loading = 1 + (along > 0 ? panel.place : -panel.place);
        const float lift = panel.thinness * loading * lift_damping(speed, along);
        dampers.add(arm, normal, panel.width * (drag / speed + lift), speed);
    }

    /// Adds the lift of fins, if they trail. A wide part at the front is a nose, whose outline says all.
    void press(const BodySurface::Fin& fin) {
        const Vec2 arm = rotated(fin.middle, turn_);
        const Vec2 normal = rotated(fin.normal, turn_);
        const Vec2 own = body_.velocity_off_center(arm);
        const Vec2 side = normal * (dot(own, normal) < 0 ? -1.0F : 1.0F);
        const Vec2 front = off_body(center_ + arm, side);
        if (!is_open(cell_at(front))) return;
        const Vec2 wind = oncoming_wind(front, side);
        if (dot(own - wind, arm) >= 0) return;
        const float speed = dot(own - wind, normal);
        dampers.add(arm, normal, fin.chord * lift_damping(speed, slicing_speed(normal, own, wind)), speed);
    }

private:
    bool is_open(Point cell) const {
        return !world_.grid.bounds().contains(cell) ||
               world_.materials->bands().is_airy(world_.grid.material(cell));
    }

    /// Returns the first point along a line from the outline that is clear of the body's cells.
    Vec2 off_body(Vec2 point, Vec2 way) const {
        point = point + way * 1.5F;
        while (body_.covers(cell_at(point))) point = point + way;
        return point;
    }

    /// Returns the share of its drag that a plate feels. Air that is shut in between the plate and another body
    /// moves along with the plate.
    float exposure_at(Vec2 point, Vec2 normal) const {
        const int reach = std::min(size_, tuning::flight::farthest_shelter);
        for (int distance = 1; distance < reach; ++distance) {
            point = point + normal;
            const Point cell = cell_at(point);
            if (is_open(cell)) continue;
            const float share = static_cast<float>(distance) / static_cast<float>(reach);
            return world_.grid.is_owned(cell) && !body_.covers(cell) ? share * share : 1;
        }
        return 1;
    }

    /// Returns the wind that blows hardest toward a face, among samples along a row or a column. The wind at
    /// the face itself would be too weak, because air slows as it nears a face.
    Vec2 hardest_wind(Point cell, Point way, Vec2 normal) const {
        using namespace tuning::sails;
        const int reach = std::clamp(size_, shortest_wind_probe, longest_wind_probe);
        std::optional<Vec2> hardest;
        for (int distance = 1; distance <= reach; ++distance, cell = cell + way) {
            const bool is_last = !is_open(cell + way);
            if (!is_last && distance % (shortest_wind_probe / 2) != 0) continue;
            const Vec2 wind = world_.air.wind_at(cell);
            if (!hardest || dot(wind - *hardest, normal) < 0) hardest = wind;
            if (is_last) break;
        }
        return hardest.value_or(Vec2{});
    }

    /// Returns the wind that meets a face. A sloping face takes a share from its row, and the rest from its
    /// column.
    Vec2 oncoming_wind(Vec2 point, Vec2 normal) const {
        if (!is_windy_) return {};
        const Point cell = cell_at(point);
        Vec2 wind;
        if (normal.x != 0)
            wind = hardest_wind(cell, {normal.x < 0 ? -1 : 1, 0}, normal) * (normal.x * normal.x);
        if (normal.y == 0) return wind;
        return wind + hardest_wind(cell, normal.y < 0 ? above : below, normal) * (normal.y * normal.y);
    }

    const BodyAccess& world_;
    const Body& body_;
    Vec2 center_;
    Vec2 turn_;
    bool is_windy_;
    int size_;
};

}  // namespace

Twist aerodynamic_load(const BodyAccess& world, const Body& body, const BodySurface& surface, Twist gain) {
    Airflow flow(world, body);
    for (const BodySurface::Panel& panel : surface.panels) flow.press(panel);
    for (const BodySurface::Fin& fin : surface.fins) flow.press(fin);
    return body.awake ? flow.dampers.implicit_force(body, gain) : flow.dampers.force();
}

}  // namespace scree
