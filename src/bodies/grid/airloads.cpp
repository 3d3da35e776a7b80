#include "bodies/grid/airloads.hpp"

#include "bodies/tuning.hpp"

namespace scree {
namespace {

using namespace tuning::sails;

/// Computes the wind's drag on a body from its outline as seen from each of the four sides. The pressure on a
/// face grows with the square of the speed at which the air meets it.
class WindDrag {
public:
    WindDrag(const BodyAccess& world, const Body& body)
        : world_(world),
          body_(body),
          center_(body.center_in_world()),
          area_(body.footprint.clipped_to(world.grid.bounds())) {}

    /// Returns the drag for one tick. It is integrated implicitly, so that it can bring a light body to the
    /// wind's speed but never past it.
    AirLoad run() {
        for (const Point outward : four_neighbors) press_side(outward);
        return {load_.force * (body_.mass / (body_.mass + resistance_)),
                load_.torque * body_.inertia / (body_.inertia + spin_resistance_)};
    }

private:
    /// Returns the body's outermost cell in a row or a column, if it has a cell there.
    std::optional<Point> outermost(Point outward, int line) const {
        Point cell = outward.x == 0 ? Point{line, outward.y < 0 ? area_.top : area_.bottom - 1}
                                    : Point{outward.x < 0 ? area_.left : area_.right - 1, line};
        while (area_.contains(cell) && !body_.covers(cell)) cell = cell - outward;
        return area_.contains(cell) ? std::optional(cell) : std::nullopt;
    }

    void press_side(Point outward) {
        const auto [first, end] =
            outward.x == 0 ? std::pair(area_.left, area_.right) : std::pair(area_.top, area_.bottom);
        const Vec2 across = outward.x == 0 ? Vec2{1, 0} : Vec2{0, 1};
        for (int line = first; line < end; line += strip) {
            const int last = std::min(line + strip, end - 1);
            const std::optional<Point> from = outermost(outward, line);
            const std::optional<Point> to = outermost(outward, last);
            if (!from || !to) continue;
            const float slope =
                dot(to_vec(*to - *from), to_vec(outward)) / static_cast<float>(std::max(1, last - line));
            const Vec2 normal = to_vec(outward) - across * slope;
            // A sloping face is seen from two sides, so each side applies only its share of the force.
            const float facing = 1 / length(normal);
            press(slope > 0 ? *to : *from, (center_of(*from) + center_of(*to)) * 0.5F, outward, normal * facing,
                  facing * static_cast<float>(std::min(strip, end - line)));
        }
    }

    /// Returns the highest wind speed toward a face, among samples in front of it. The speed at the face itself
    /// would be too low, because air slows as it nears a face.
    float oncoming_speed(Point cell, Point outward, Vec2 normal) const {
        const int reach =
            std::clamp(std::max(area_.width(), area_.height()), shortest_wind_probe, longest_wind_probe);
        float speed = 0;
        for (int distance = 1; distance <= reach; ++distance) {
            cell = cell + outward;
            const bool is_last = !world_.materials->bands().is_airy(world_.grid.material(cell + outward));
            if (is_last || distance % (shortest_wind_probe / 2) == 0)
                speed = std::max(speed, -dot(world_.air.wind_at(cell), normal));
            if (is_last) break;
        }
        return speed;
    }

    void press(Point cell, Vec2 point, Point outward, Vec2 normal, float width) {
        if (!world_.materials->bands().is_airy(world_.grid.material(cell + outward))) return;
        const float wind = oncoming_speed(cell, outward, normal);
        // The air is far denser than real air, so only a balloon feels drag from its own motion through still
        // air.
        const float own = dot(body_.velocity_at(point), normal);
        const float speed = wind + (body_.is_balloon ? own : std::min(own, 0.0F));
        if (speed <= 0) return;
        const float resistance = density_of_air * drag_coefficient * width * speed;
        const float arm = cross(point - center_, normal);
        load_.force = load_.force - normal * (resistance * speed);
        load_.torque -= arm * resistance * speed;
        resistance_ += resistance;
        spin_resistance_ += resistance * arm * arm;
    }

    const BodyAccess& world_;
    const Body& body_;
    Vec2 center_;
    Rect area_;
    AirLoad load_;
    float resistance_ = 0;
    float spin_resistance_ = 0;
};

/// Returns 1 - (density of the gas in a cell) / (density of the open air). It is positive for warm air and
/// light gases.
float lightness_at(const BodyAccess& world, Point cell) {
    const MaterialId id = world.grid.material(cell);
    if (!world.materials->bands().is_airy(id)) return 0;
    if (world.materials->bands().is_gas(id))
        return std::max(-heaviest_gas,
                        static_cast<float>(1 - (*world.materials)[id].density / true_air_density));
    const AirCell* air_cell = world.air.air_cell_at(cell);
    const float kelvins = to_kelvins(world.air.weather.celsius);
    return air_cell != nullptr ? air_cell->warmth / std::max(kelvins + air_cell->warmth, kelvins / 2) : 0;
}

void add_buoyancy(const BodyAccess& world, const Body& body, AirLoad& load) {
    const float middle = body.center_in_world().x;
    body.footprint.clipped_to(world.grid.bounds()).for_each([&](Point cell) {
        if (body.slot_at(cell) != Slot::Pocket) return;
        const float lift = density_of_air * gravity * lightness_at(world, cell);
        load.force.y -= lift;
        load.torque -= lift * (center_of(cell).x - middle);
    });
}

}  // namespace

AirLoad air_load_on(const BodyAccess& world, const Body& body) {
    if (!body.footprint.overlaps(world.grid.bounds())) return {};
    AirLoad load =
        body.is_balloon || world.air.blows_at(body.footprint) ? WindDrag(world, body).run() : AirLoad{};
    if (body.is_balloon) add_buoyancy(world, body, load);
    return load;
}

}  // namespace scree
