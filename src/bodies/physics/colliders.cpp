#include "bodies/physics/colliders.hpp"

#include "bodies/physics/fixtures.hpp"
#include "bodies/physics/terrain.hpp"
#include "bodies/physics/units.hpp"

namespace scree {

namespace {

/// Returns a shape's corners in the frame of its body. A closed shape repeats its first corner at the end.
std::vector<b2Vec2> corners_of(const b2Shape& shape) {
    if (const auto* edge = dynamic_cast<const b2EdgeShape*>(&shape)) return {edge->m_vertex1, edge->m_vertex2};
    std::vector<b2Vec2> corners;
    if (const auto* polygon = dynamic_cast<const b2PolygonShape*>(&shape))
        for (int i = 0; i <= polygon->m_count; ++i)
            corners.push_back(polygon->m_vertices[i % polygon->m_count]);
    constexpr int sides = 24;
    if (const auto* circle = dynamic_cast<const b2CircleShape*>(&shape))
        for (int i = 0; i <= sides; ++i)
            corners.push_back(circle->m_p +
                              circle->m_radius * b2Rot(static_cast<float>(i) * 2 * b2_pi / sides).GetXAxis());
    return corners;
}

}  // namespace

std::vector<Segment> outline_colliders(const BodyAccess& world, Rect area) {
    b2World box_world({0, 0});
    Terrain terrain(box_world, world.grid);
    Ground ground(world);
    ground.refresh();
    std::vector<Point> chunks;
    for (const Body& body : world.rigid.bodies) {
        if (body.footprint.clipped_to(area).empty()) continue;
        create_box_body(box_world, body, false);
        chunks_in_reach(world.matter, body).for_each([&](Point chunk) { chunks.push_back(chunk); });
    }
    Workers one_thread(1);
    terrain.update(std::move(chunks), {}, world.clock.tick, ground, one_thread);

    std::vector<Segment> segments;
    for (const b2Body* box = box_world.GetBodyList(); box != nullptr; box = box->GetNext()) {
        for (const b2Fixture* fixture = box->GetFixtureList(); fixture != nullptr;
             fixture = fixture->GetNext()) {
            const std::vector<b2Vec2> corners = corners_of(*fixture->GetShape());
            for (std::size_t i = 1; i < corners.size(); ++i)
                segments.push_back({units::from_box(box->GetWorldPoint(corners[i - 1])),
                                    units::from_box(box->GetWorldPoint(corners[i]))});
        }
    }
    return segments;
}

}  // namespace scree
