#include "bodies/physics/fixtures.hpp"

#include "bodies/physics/cover.hpp"
#include "bodies/tuning.hpp"

namespace scree {
namespace {

using namespace tuning::shapes;

std::vector<Contour> parts_of(const Body& body) {
    const Point size = body.slots.size();
    // The player's collider has its bottom corners cut off, so that it rides over bumps.
    if (body.is_player && size.x >= 3 && size.y >= 4) {
        const int cut = (size.x - 1) / 2;
        return {convex_hull({{0, 0},
                             {size.x, 0},
                             {size.x, size.y - cut - 1},
                             {size.x - cut, size.y},
                             {cut, size.y},
                             {0, size.y - cut - 1}})};
    }
    const Bitmap shape = body.solid_shape();
    if (std::ranges::count(shape.values(), 1) == 0) return {};
    return Cover(shape).parts();
}

void add_shape(b2Body& box, const Body& body, const b2Shape& shape) {
    b2FixtureDef definition;
    definition.shape = &shape;
    definition.friction = box.IsFixedRotation() ? 0 : body.friction;
    definition.restitutionThreshold = 0;  // the contact listener decides what bounces
    box.CreateFixture(&definition);
}

b2Vec2 from_pivot(const Body& body, Vec2 point) {
    return units::to_box(point - center_of(body.placement.pivot));
}

/// Adds a convex part as fixtures. A Box2D polygon has at most eight corners, so a part with more is cut into a
/// fan. Corners on the lattice, with no three in line, are always far enough apart for Box2D.
void add_part(b2Body& box, const Body& body, const Contour& part) {
    const Vec2 last = to_vec(body.slots.size()) - Vec2{skin, skin};
    const auto vertex = [&](std::size_t i) {
        const Vec2 corner = to_vec(part[i]);
        return from_pivot(body, {std::clamp(corner.x, skin, last.x), std::clamp(corner.y, skin, last.y)});
    };
    for (std::size_t first = 1; first + 1 < part.size(); first += b2_maxPolygonVertices - 2) {
        std::vector<b2Vec2> corners{vertex(0)};
        for (std::size_t i = first; i < part.size() && corners.size() < b2_maxPolygonVertices; ++i)
            corners.push_back(vertex(i));
        // The inset by `skin` may have flattened a sliver, and Box2D aborts on a degenerate polygon.
        float area = 0;
        for (std::size_t i = 2; i < corners.size(); ++i)
            area += b2Cross(corners[i - 1] - corners[0], corners[i] - corners[0]) / 2;
        constexpr float least_area = 0.4F / (units::cells_per_metre * units::cells_per_metre);
        if (area < least_area) continue;
        b2PolygonShape shape;
        shape.Set(corners.data(), static_cast<int>(corners.size()));
        add_shape(box, body, shape);
    }
}

}  // namespace

bool is_disc(const Body& body) {
    const Point size = body.slots.size();
    if (size.x != size.y || size.x < 7 || body.is_player || has_atom(body.slots[here]) ||
        std::ranges::count(body.slots.values(), Slot::Open) > 0)
        return false;
    const float radius = static_cast<float>(size.x) / 2;
    bool round = true;
    body.slots.bounds().for_each([&](Point local) {
        const float beyond_rim = length(center_of(local) - Vec2{radius, radius}) - radius;
        if (std::abs(beyond_rim) > 0.6F && has_atom(body.slots[local]) != (beyond_rim < 0)) round = false;
    });
    return round;
}

b2Body* create_box_body(b2World& box_world, const Body& body, bool walks) {
    b2BodyDef definition;
    definition.type = body.is_frozen ? b2_staticBody : b2_dynamicBody;
    definition.awake = !body.is_frozen;
    definition.userData.pointer = body.id;
    definition.position = units::to_box(body.motion.position);
    definition.angle = body.motion.angle;
    definition.fixedRotation = walks;
    definition.angularDamping = tuning::contact::spin_damping;
    b2Body* box = box_world.CreateBody(&definition);

    if (is_disc(body)) {
        b2CircleShape circle;
        circle.m_p = from_pivot(body, to_vec(body.slots.size()) * 0.5F);
        circle.m_radius = static_cast<float>(body.slots.size().x) / 2 / units::cells_per_metre;
        add_shape(*box, body, circle);
        box->SetAngularDamping(tuning::contact::rolling_damping);
    } else {
        for (const Contour& part : parts_of(body)) add_part(*box, body, part);
    }

    const b2Vec2 center = units::to_box(body.center);
    const float inertia = body.inertia / (units::cells_per_metre * units::cells_per_metre);
    const b2MassData mass{body.mass, center, 1.001F * (inertia + body.mass * b2Dot(center, center))};
    box->SetMassData(&mass);
    box->SetLinearVelocity(units::to_box(body.motion.velocity, units::speed));
    if (!walks) box->SetAngularVelocity(body.motion.spin * ticks_per_second);
    return box;
}

}  // namespace scree
