#include "scree/world/joint_picture.hpp"

namespace scree {
namespace {

constexpr float full_circle = 360 * radians_per_degree;

/// The three tones in which a part is shaded.
struct Tones {
    Color light;
    Color middle;
    Color dark;

    /// Picks a tone for a place from -1 on the lit side of a round part to 1 on its shaded side.
    Color at(float place) const { return place < -0.3F ? light : place < 0.4F ? middle : dark; }
};

constexpr Tones hemp{{222, 196, 142}, {186, 152, 98}, {128, 98, 58}};
constexpr Tones steel{{226, 232, 240}, {160, 168, 182}, {88, 94, 108}};
constexpr Tones iron{{128, 134, 148}, {76, 80, 94}, {38, 40, 50}};
constexpr Tones brass{{246, 214, 130}, {208, 164, 76}, {132, 96, 40}};
constexpr Tones leather{{150, 108, 74}, {96, 64, 44}, {62, 42, 32}};
/// The housings of motors and rams, and those of dynamos.
constexpr Tones orange_enamel{{255, 196, 92}, {232, 144, 36}, {150, 84, 22}};
constexpr Tones green_enamel{{150, 236, 176}, {66, 176, 112}, {30, 104, 70}};

/// Rasterizes bars and rings. A cell belongs to a shape if its middle does.
class Pen {
public:
    Pen(Rect area, const PaintCell& paint) : area_(area), paint_(paint) {}

    /// Draws a bar with square ends. `color_at(along, across)` gets a cell's distance from `from` in cells, and
    /// its place from -1 on the upper or left edge to 1 on the other.
    void bar(Vec2 from, Vec2 to, float width, auto color_at) const {
        const float extent = length(to - from);
        if (extent < 0.01F) return;
        const Vec2 way = (to - from) * (1 / extent);
        const Vec2 side = way.x - way.y >= 0 ? Vec2{-way.y, way.x} : Vec2{way.y, -way.x};
        // A bar is as wide along the nearer axis of the grid at every slope, or its steps would be uneven.
        const float half = width / 2 * std::max(std::abs(way.x), std::abs(way.y));
        const Rect box =
            box_around(std::array{cell_at(from), cell_at(to)}).grown(static_cast<int>(width)).clipped_to(area_);
        for (int y = box.top; y < box.bottom; ++y) {
            // Only the part of each row that the bar can cross is tried, since a long rope has a huge box.
            const float row = static_cast<float>(y) + 0.5F - from.y;
            const float slope = std::max(std::abs(way.y), 0.001F);
            const float middle = from.x + row * way.x / std::copysign(slope, way.y);
            const float reach = slope < 0.01F ? 1e7F : half / slope + 1;
            const auto column = [&](float x) {
                return static_cast<int>(
                    std::clamp(x, static_cast<float>(box.left), static_cast<float>(box.right)));
            };
            for (int x = column(middle - reach), end = column(middle + reach + 1); x < end; ++x) {
                const Vec2 offset = center_of({x, y}) - from;
                const float along = dot(offset, way);
                const float across = dot(offset, side) / half;
                if (along >= -0.3F && along <= extent + 0.3F && across >= -1 && across < 1)
                    paint_({x, y}, color_at(along, across));
            }
        }
    }

    void rod(Vec2 from, Vec2 to, float width, const Tones& tones) const {
        bar(from, to, width, [&](float /*along*/, float across) { return tones.at(across); });
    }
    void line(Vec2 from, Vec2 to, float width, Color color) const {
        bar(from, to, width, [&](float /*along*/, float /*across*/) { return color; });
    }

    /// Draws a ring that is lit from the upper left. With an inner radius of 0 it is a disc.
    void ring(Vec2 center, float inner, float outer, const Tones& tones) const {
        Rect::sized(cell_at(center), {1, 1})
            .grown(static_cast<int>(outer) + 1)
            .clipped_to(area_)
            .for_each([&](Point cell) {
                const Vec2 offset = center_of(cell) - center;
                if (const float square = dot(offset, offset);
                    square >= inner * inner && square <= outer * outer)
                    paint_(cell, tones.at((0.5F * offset.x + 0.85F * offset.y) / outer));
            });
    }

private:
    Rect area_;
    const PaintCell& paint_;
};

/// Returns whether a distance along a part lies in the first of two alternating stripes.
bool is_in_stripe(float distance, float period) {
    return distance / period - std::floor(distance / period) < 0.5F;
}

/// A slack rope hangs as a parabola of about its length. Its twist is counted from the load, so that it moves
/// when a winch winds.
void draw_rope(const Pen& pen, Vec2 from, Vec2 to, float rope_length) {
    const float gap = length(to - from);
    const float sag = std::sqrt(std::max(0.0F, rope_length * rope_length - gap * gap)) * 0.45F;
    const int links = sag < 1 ? 1 : 16;
    Vec2 last = from;
    float laid = 0;
    for (int link = 1; link <= links; ++link) {
        const float share = static_cast<float>(link) / static_cast<float>(links);
        const Vec2 next = from + (to - from) * share + Vec2{0, 4 * sag * share * (1 - share)};
        pen.bar(last, next, 2, [&](float along, float across) {
            const bool is_ridge = is_in_stripe(laid + along + across, 4);
            return across < 0 ? (is_ridge ? hemp.light : hemp.middle) : (is_ridge ? hemp.middle : hemp.dark);
        });
        laid += length(next - std::exchange(last, next));
    }
}

/// A coil between two short rods. The far half of each turn is drawn first, and darker.
void draw_spring(const Pen& pen, Vec2 from, Vec2 to, float rest_length) {
    constexpr float coil_radius = 2.6F;
    const int bends = 2 * std::clamp(static_cast<int>(rest_length / 6), 2, 24);
    const Vec2 way = to - from;
    const Vec2 aside = Vec2{-way.y, way.x} * (coil_radius / std::max(length(way), 1.0F));
    const auto point = [&](int bend) {
        const float side = bend == 0 || bend == bends + 1 ? 0 : bend % 2 == 0 ? 1 : -1;
        return from + way * (0.1F + 0.8F * static_cast<float>(bend) / static_cast<float>(bends + 1)) +
               aside * side;
    };
    for (const int half : {0, 1})
        for (int bend = half; bend <= bends; bend += 2)
            pen.line(point(bend), point(bend + 1), 1, half == 0 ? steel.dark : steel.light);
    pen.line(from, point(0), 1, steel.middle);
    pen.line(point(bends + 1), to, 1, steel.middle);
}

/// A piston is a ram: a barrel at the start of the travel, and a rod from there to the body.
void draw_ram(const Pen& pen, const BodyState& rigid, const Joint& joint) {
    constexpr float overhang = 5;
    const auto [low, high] = joint.settings.limits.value();
    const auto along = [&](float cells) { return rigid.base_of(joint) + rigid.axis_of(joint) * cells; };
    const float mouth = std::min(low + 0.4F * (high - low), rigid.progress_of(joint) - 2);
    pen.rod(along(low), rigid.position_of(joint.first), 3, steel);
    pen.rod(along(low - overhang), along(mouth), 5, orange_enamel);
    for (const float collar : {low - overhang, mouth - 1}) pen.rod(along(collar), along(collar + 1), 7, iron);
}

/// One side of a gear joint.
struct Wheel {
    Vec2 hub;
    float radius = 0;
    float angle = 0;
};

Wheel wheel_at(const BodyState& rigid, const Anchor& anchor) {
    const Body* body = rigid.find_body(anchor.body);
    const Point size = body != nullptr ? body->slots.size() : Point{1, 1};
    return {rigid.hub_of(anchor), static_cast<float>(std::max(size.x, size.y)) / 2, rigid.angle_of(anchor)};
}

/// Draws marks around a wheel, which turn with it and reach `height` cells to either side of its rim.
void draw_teeth(const Pen& pen, const Wheel& wheel, float height, Color color) {
    constexpr float pitch = 5;
    const int teeth = std::clamp(static_cast<int>(std::round(full_circle * wheel.radius / pitch)), 3, 400);
    for (int tooth = 0; tooth < teeth; ++tooth) {
        const Vec2 way =
            direction_at(wheel.angle + full_circle * static_cast<float>(tooth) / static_cast<float>(teeth));
        pen.line(wheel.hub + way * (wheel.radius - height), wheel.hub + way * (wheel.radius + height), 2,
                 color);
    }
}

/// Draws the two straight runs of a belt. With signed radii r1 and r2, the common tangents of two circles have
/// the unit normals m for which m · (hub2 - hub1) = r1 - r2. A crossed belt has a negative r2.
void draw_runs(const Pen& pen, const Wheel& first, const Wheel& second, bool is_crossed, Color stitch) {
    const Vec2 way = second.hub - first.hub;
    const float distance = length(way);
    const float signed_radius = is_crossed ? -second.radius : second.radius;
    const float cosine = std::clamp((first.radius - signed_radius) / distance, -1.0F, 1.0F);
    for (const float side : {-1.0F, 1.0F}) {
        const Vec2 normal = rotated(way * (1 / distance), Vec2{cosine, side * std::sqrt(1 - cosine * cosine)});
        const float travel = side * first.angle * first.radius;
        pen.bar(
            first.hub + normal * first.radius, second.hub + normal * signed_radius, 2,
            [&](float along, float across) {
                return across >= 0 ? leather.dark : is_in_stripe(along + travel, 6) ? stitch : leather.middle;
            });
    }
}

/// Draws a gear joint as two cogs that mesh, or as a belt around two pulleys. The belt is crossed if the bodies
/// turn opposite ways and are too far apart for cogs.
void draw_gear(const Pen& pen, const BodyState& rigid, const Joint& gear, bool is_engaged) {
    constexpr float widest_mesh = 1.4F;  // Cogs may be this many times as large as their bodies.
    Wheel first = wheel_at(rigid, gear.first);
    Wheel second = wheel_at(rigid, gear.second);
    const float distance = length(second.hub - first.hub);
    if (distance < 1) return;
    const float ratio = std::abs(gear.settings.ratio);
    const bool is_reversing = gear.settings.ratio < 0;
    const bool has_cogs = is_reversing && distance < widest_mesh * (first.radius + second.radius);

    // The radii are in the joint's ratio. Cogs touch each other, and pulleys fit on their bodies.
    const float touching = distance / (1 + ratio);
    second.radius = has_cogs ? touching : std::min({touching, second.radius, first.radius / ratio});
    first.radius = second.radius * ratio;
    const Tones& metal = is_engaged ? brass : iron;
    for (const Wheel& wheel : {first, second}) {
        if (has_cogs) draw_teeth(pen, wheel, 1, metal.middle);
        pen.ring(wheel.hub, std::max(0.0F, wheel.radius - 3), wheel.radius - 0.8F, has_cogs ? metal : iron);
        if (!has_cogs) pen.ring(wheel.hub, std::max(0.0F, wheel.radius - 1), wheel.radius + 1, leather);
    }
    if (!has_cogs) draw_runs(pen, first, second, is_reversing, is_engaged ? leather.light : iron.light);
}

/// Draws what fastens a joint to its body: an axle, the housing of a motor or a dynamo, or a bolt.
void draw_fastening(const Pen& pen, const BodyState& rigid, const Joint& joint) {
    const Vec2 center = center_of(rigid.cell_of(joint.first));
    if (joint.kind == JointKind::Weld) return pen.ring(center, 0, 1.5F, steel);
    if (is_tether(joint.kind)) pen.ring(center_of(rigid.cell_of(joint.second)), 0.5F, 2.3F, iron);
    const bool has_housing = joint.kind == JointKind::Motor || joint.kind == JointKind::Dynamo;
    pen.ring(center, 0, has_housing ? 4.2F : 2.3F, iron);
    if (has_housing) {
        pen.ring(center, 0, 3.2F, joint.kind == JointKind::Motor ? orange_enamel : green_enamel);
        pen.line(center, center + direction_at(rigid.angle_of(joint.first)) * 3, 1, iron.dark);
    }
    pen.ring(center, 0, 1.2F, steel);
}

/// `is_solid(cell)` says where the grid hides a ram, or the strut of a weld.
void paint_all(const BodyState& rigid, Rect area, const PaintCell& paint, auto is_engaged, auto is_solid) {
    const Pen pen(area, paint);
    const PaintCell paint_behind = [&](Point cell, Color color) {
        if (!is_solid(cell)) paint(cell, color);
    };
    for (const Joint& joint : rigid.joints) {
        const Vec2 first = rigid.position_of(joint.first);
        const Vec2 second = rigid.position_of(joint.second);
        if (joint.kind == JointKind::Gear) draw_gear(pen, rigid, joint, is_engaged(joint));
        if (joint.kind == JointKind::Rope) draw_rope(pen, first, second, joint.length);
        if (joint.kind == JointKind::Spring) draw_spring(pen, first, second, joint.length);
        if (joint.kind == JointKind::Weld) Pen(area, paint_behind).rod(first, second, 3, iron);
        if (joint.kind == JointKind::Piston) draw_ram(Pen(area, paint_behind), rigid, joint);
    }
    // A gear's axles are the hinges of its wheels.
    for (const Joint& joint : rigid.joints)
        if (joint.kind != JointKind::Gear) draw_fastening(pen, rigid, joint);
}

}  // namespace

void paint_joints(const World& world, Rect area, const PaintCell& paint) {
    paint_all(
        world, area.clipped_to(world.grid.bounds()), paint,
        [&](const Joint& gear) { return gear.wire ? world.is_live(*gear.wire) : !gear.is_wire_cut; },
        [&](Point cell) { return world.materials->bands().is_fixed(world.grid.material(cell)); });
}

void paint_joints(const BodyState& rigid, Rect area, const PaintCell& paint) {
    paint_all(
        rigid, area, paint, [](const Joint& /*gear*/) { return true; }, [](Point /*cell*/) { return false; });
}

}  // namespace scree
