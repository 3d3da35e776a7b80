#include "bodies/physics/terrain.hpp"

#include "bodies/tuning.hpp"

namespace scree {
namespace {

using namespace tuning::contact;
using namespace tuning::shapes;

b2Body* static_body(b2World& box_world, Point origin) {
    b2BodyDef definition;
    definition.position = units::to_box(to_vec(origin));
    return box_world.CreateBody(&definition);
}

b2Fixture* add_fixture(b2Body& body, const b2Shape& shape, const GroundSurface& surface) {
    b2FixtureDef definition;
    definition.shape = &shape;
    definition.friction = surface.friction;
    definition.userData.pointer = surface.is_heap ? 1 : 0;
    return body.CreateFixture(&definition);
}

/// Unchanged edges keep their fixtures, and so their contacts. A stack that lost its contacts again and again
/// would topple. The other fixtures are destroyed, which wakes what was touching them.
void pass_on_fixtures(std::span<const TerrainEdge> old, std::span<TerrainEdge> edges) {
    for (const TerrainEdge& edge : old) {
        if (const auto same = std::ranges::equal_range(edges, edge.ends(), {}, &TerrainEdge::ends);
            !same.empty())
            same.front().fixture = edge.fixture;
        else
            edge.fixture->GetBody()->DestroyFixture(edge.fixture);
    }
}

}  // namespace

Terrain::Terrain(b2World& box_world, const Grid& grid)
    : box_world_(box_world), body_(static_body(box_world, {})) {
    if (grid.edges() == Edges::Open) return;
    // The world's edges are thick boxes, which push back a body that is drawn across an edge or squeezed into
    // it.
    constexpr int thickness = 256;
    const Rect outer = grid.bounds().grown(thickness);
    const Point size = grid.size();
    for (const Rect slab :
         {Rect{outer.left, outer.top, 0, outer.bottom}, Rect{size.x, outer.top, outer.right, outer.bottom},
          Rect{outer.left, outer.top, outer.right, 0}, Rect{outer.left, size.y, outer.right, outer.bottom}}) {
        const b2Vec2 half = units::to_box(to_vec(slab.size()) * 0.5F);
        b2PolygonShape shape;
        shape.SetAsBox(half.x, half.y, units::to_box(to_vec(slab.corner())) + half, 0);
        add_fixture(*body_, shape, {solid_friction});
    }
}

bool Terrain::is_heap(const b2Fixture& fixture) {
    // Box2D has no const way to read user data.
    return const_cast<b2Fixture&>(fixture).GetUserData().pointer != 0;
}

void Terrain::update(std::vector<Point> chunks, std::span<const Point> urgent, std::int64_t tick,
                     Ground& ground, Workers& workers) {
    struct Change {
        Patch* patch;
        Layer* layer;
        GroundSurface surface;
        TerrainOutline outline;
    };
    std::vector<Change> changes;
    append(chunks, std::exchange(waiting_, {}));
    sort_and_drop_repeats(chunks, by_column);
    ground.prepare(chunks, workers);
    for (const Point chunk : chunks) {
        Patch& patch = patches_[{chunk.x, chunk.y}];
        patch.origin = chunk * chunk_size;
        const auto compare = [&](Layer& layer, const MaskSquare& mask, GroundSurface surface,
                                 std::int64_t turn) {
            if (mask == layer.mask) return;
            // The outlines of speckles are only rough, and one cell can change many of their edges.
            if (layer.outline.is_speckled && turn % tuning::budget::ticks_between_reshapes != 0 &&
                !std::ranges::binary_search(urgent, by_column(chunk), {}, by_column))
                return waiting_.push_back(chunk);
            layer.mask = mask;
            changes.push_back({&patch, &layer, surface});
        };
        const Ground::Layers& layers = ground.layers(chunk);
        // Speckled solids are outlined in the ticks in which cut pieces come free. Speckled heaps are outlined
        // in ticks that differ from chunk to chunk, which spreads the cost.
        compare(patch.solids, layers.terrain, {solid_friction, solid_cut, 0}, tick);
        compare(patch.grains, layers.grounded, {grain_friction, grain_cut, smallest_heap, true},
                tick + chunk.x + chunk.y);
    }
    constexpr std::size_t worth_sharing = 4;
    workers.for_each(changes.size(), worth_sharing, [&](std::size_t index) {
        changes[index].outline = outline_terrain(changes[index].layer->mask, changes[index].surface);
    });
    // To destroy a fixture, Box2D searches all the fixtures that it has made since its last step. So the old
    // fixtures are destroyed before any new one is made.
    for (Change& change : changes) {
        pass_on_fixtures(change.layer->outline.edges, change.outline.edges);
        change.layer->outline = std::move(change.outline);
    }
    for (const Change& change : changes)
        for (TerrainEdge& edge : change.layer->outline.edges)
            if (edge.fixture == nullptr) edge.fixture = add_edge(*change.patch, edge, change.surface);
}

b2Fixture* Terrain::add_edge(Patch& patch, const TerrainEdge& edge, const GroundSurface& surface) {
    const auto vertex = [&](int index) { return units::to_box(to_vec(edge.corners[index])); };
    b2EdgeShape shape;
    shape.SetOneSided(vertex(0), vertex(1), vertex(2), vertex(3));
    b2Body*& body = patch.bodies[edge.corners[1].y / square_size][edge.corners[1].x / square_size];
    if (body == nullptr) body = static_body(box_world_, patch.origin);
    return add_fixture(*body, shape, surface);
}

Rect chunks_in_reach(const Matter& matter, const Body& body) {
    const int margin = 8 + static_cast<int>(std::min(body.top_speed(), 64.0F));
    const Rect area = body.footprint.grown(margin).clipped_to(matter.grid.bounds());
    return area.empty() ? Rect{} : chunks_of(area);
}

}  // namespace scree
