#include "bodies/physics/terrain.hpp"

#include "bodies/tuning.hpp"
#include "scree/geometry/shapes.hpp"

namespace scree {
namespace {

using namespace tuning::contact;
using namespace tuning::shapes;

Contour with_level_edges_cut(const Contour& loop) {
    Contour cut;
    for (std::size_t i = 0; i < loop.size(); ++i) {
        const Point from = loop[i];
        const Point to = loop[(i + 1) % loop.size()];
        if (from != to) cut.push_back(from);
        for (int x = (from.x / level_edge_length + 1) * level_edge_length; from.y == to.y && x < to.x;
             x += level_edge_length)
            cut.push_back({x, from.y});
    }
    return cut;
}

bool is_too_small(const Contour& loop, const Terrain::Surface& surface) {
    const int area = doubled_area(loop) / 2;
    if (area < 0) return -area < smallest_hole;
    // A small loop at the chunk's edge is kept, because it may be the tip of something larger.
    const Rect inner{1, 1, chunk_size, chunk_size};
    return area < surface.smallest_island &&
           std::ranges::all_of(loop, [&](Point corner) { return inner.contains(corner); });
}

/// Returns the simplified outlines of a bitmap. Speckled terrain has its gaps closed to limit the contacts, as
/// cover.hpp explains for bodies.
std::vector<Contour> coarse_outlines(const Bitmap& bitmap, const Terrain::Surface& surface) {
    for (int radius = 0;; radius = std::max(1, 2 * radius)) {
        std::vector<Contour> loops;
        std::size_t edges = 0;
        for (const Contour& exact : outlines(radius == 0 ? bitmap : with_gaps_closed(bitmap, radius))) {
            if (is_too_small(exact, surface)) continue;
            edges +=
                loops.emplace_back(with_level_edges_cut(simplified(exact, {surface.cut, ground_fill}))).size();
        }
        if (edges <= most_edges || radius == widest_closing) return loops;
    }
}

b2Body* static_body(b2World& box_world, Point origin) {
    b2BodyDef definition;
    definition.position = units::to_box(to_vec(origin));
    return box_world.CreateBody(&definition);
}

b2Fixture* add_fixture(b2Body& body, const b2Shape& shape, const Terrain::Surface& surface) {
    b2FixtureDef definition;
    definition.shape = &shape;
    definition.friction = surface.friction;
    definition.userData.pointer = surface.is_heap ? 1 : 0;
    return body.CreateFixture(&definition);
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

void Terrain::update(Point chunk, const Ground::Layers& layers) {
    Patch& patch = patches_[{chunk.x, chunk.y}];
    if (patch.body == nullptr) patch.body = static_body(box_world_, chunk * chunk_size);
    MaskSquare walls;
    MaskSquare heaps;
    for (int y = 0; y < chunk_size; ++y) {
        walls[y] = layers.terrain[y] & ~layers.rubble[y];
        heaps[y] = layers.grounded[y] | layers.rubble[y];
    }
    outline(*patch.body, patch.solids, walls, {solid_friction, solid_cut, 0});
    outline(*patch.body, patch.grains, heaps, {grain_friction, grain_cut, smallest_heap, true});
}

/// Updates a layer's edge fixtures to match `mask`. Unchanged edges keep their fixtures, and so their contacts.
/// A stack that lost its contacts again and again would topple.
void Terrain::outline(b2Body& body, Layer& layer, const MaskSquare& mask, const Surface& surface) {
    if (mask == layer.mask) return;
    layer.mask = mask;
    Bitmap bitmap({chunk_size, chunk_size});
    for (int y = 0; y < chunk_size; ++y) for_each_bit(mask[y], [&](int x) { bitmap[{x, y}] = 1; });

    std::map<EdgeKey, b2Fixture*> edges;
    for (const Contour& loop : coarse_outlines(bitmap, surface)) {
        const auto corner = [&](std::size_t i) { return loop[i % loop.size()]; };
        for (std::size_t i = 0; i < loop.size(); ++i) {
            const EdgeKey key{corner(i + 1).x, corner(i + 1).y, corner(i + 2).x, corner(i + 2).y};
            if (edges.contains(key) || edges.insert(layer.edges.extract(key)).inserted) continue;
            const auto vertex = [&](std::size_t n) { return units::to_box(to_vec(corner(i + n))); };
            b2EdgeShape shape;
            shape.SetOneSided(vertex(0), vertex(1), vertex(2), vertex(3));
            edges[key] = add_fixture(body, shape, surface);
        }
    }
    // Destroying a fixture wakes what was touching it.
    for (const auto& [key, fixture] : layer.edges) body.DestroyFixture(fixture);
    layer.edges = std::move(edges);
}

Rect chunks_in_reach(const Matter& matter, const Body& body) {
    const int margin = 8 + static_cast<int>(std::min(body.top_speed(), 64.0F));
    const Rect area = body.footprint.grown(margin).clipped_to(matter.grid.bounds());
    return area.empty() ? Rect{} : chunks_of(area);
}

}  // namespace scree
