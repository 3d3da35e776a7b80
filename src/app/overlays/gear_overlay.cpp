#include "app/overlays/gear_overlay.hpp"

namespace scree {
namespace {

constexpr float full_circle = 360 * radians_per_degree;
/// The distance between the teeth of a cog, and between the marks on a belt, in cells.
constexpr float tooth_pitch = 5;
constexpr ImU32 belt_color = IM_COL32(150, 105, 70, 255);

/// One side of a gear joint, as it is drawn.
struct Wheel {
    Vec2 hub;
    float radius = 0;
    float angle = 0;

    Vec2 rim_at(float direction, float beyond = 0) const {
        return hub + direction_at(direction) * (radius + beyond);
    }
    int teeth() const {
        return std::clamp(static_cast<int>(std::round(full_circle * radius / tooth_pitch)), 3, 400);
    }
};

Wheel wheel_at(const BodyState& world, const Anchor& anchor) {
    const Body* body = world.find_body(anchor.body);
    const Point size = body != nullptr ? body->slots.size() : Point{1, 1};
    return {world.hub_of(anchor), static_cast<float>(std::max(size.x, size.y)) / 2, world.angle_of(anchor)};
}

/// Draws a wheel's rim, with teeth that reach `height` cells to either side of it and turn with the wheel.
void draw_toothed_rim(const Canvas& canvas, const Wheel& wheel, ImU32 rim_color, float height,
                      ImU32 tooth_color) {
    const int teeth = wheel.teeth();
    const float step = full_circle / static_cast<float>(teeth);
    const int sides = std::max(24, 2 * teeth);
    const float side = full_circle / static_cast<float>(sides);
    for (int index = 0; index < sides; ++index)
        canvas.bar(wheel.rim_at(side * static_cast<float>(index), -height),
                   wheel.rim_at(side * static_cast<float>(index + 1), -height), 1.2F, rim_color);
    for (int tooth = 0; tooth < teeth; ++tooth) {
        const float direction = wheel.angle + step * static_cast<float>(tooth);
        canvas.bar(wheel.rim_at(direction, -height - 0.6F), wheel.rim_at(direction, height), 1.8F, tooth_color);
    }
}

/// Draws the two straight runs of a belt. With signed radii r1 and r2, the common tangents of two circles have
/// the unit normals m for which m · (hub2 - hub1) = r1 - r2. A crossed belt has a negative r2.
void draw_runs(const Canvas& canvas, const Wheel& first, const Wheel& second, bool is_crossed) {
    const Vec2 way = second.hub - first.hub;
    const float distance = length(way);
    const float signed_radius = is_crossed ? -second.radius : second.radius;
    const float cosine = std::clamp((first.radius - signed_radius) / distance, -1.0F, 1.0F);
    for (const float side : {-1.0F, 1.0F}) {
        const Vec2 normal = rotated(way * (1 / distance), Vec2{cosine, side * std::sqrt(1 - cosine * cosine)});
        canvas.bar(first.hub + normal * first.radius, second.hub + normal * signed_radius, 1.2F, belt_color);
    }
}

}  // namespace

void draw_gear(const Canvas& canvas, const BodyState& world, const Joint& gear, bool is_engaged) {
    constexpr float widest_mesh = 1.4F;  // Cogs may be this many times as large as their bodies.
    constexpr float tooth_height = 1.1F;
    Wheel first = wheel_at(world, gear.first);
    Wheel second = wheel_at(world, gear.second);
    const float distance = length(second.hub - first.hub);
    if (distance < 1) return;
    const float ratio = std::abs(gear.settings.ratio);
    const bool is_reversing = gear.settings.ratio < 0;
    const bool has_cogs = is_reversing && distance < widest_mesh * (first.radius + second.radius);

    // The radii are in the joint's ratio. Cogs touch each other, and pulleys fit on their bodies.
    const float touching = distance / (1 + ratio);
    second.radius = has_cogs ? touching : std::min({touching, second.radius, first.radius / ratio});
    first.radius = second.radius * ratio;
    if (!has_cogs) draw_runs(canvas, first, second, is_reversing);
    const ImU32 color = is_engaged ? gear_color : IM_COL32(130, 135, 145, 255);
    for (const Wheel& wheel : {first, second})
        draw_toothed_rim(canvas, wheel, has_cogs ? color : belt_color, has_cogs ? tooth_height : 0, color);
}

}  // namespace scree
