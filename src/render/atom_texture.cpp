#include "render/atom_texture.hpp"

#include <utility>

namespace scree {
namespace {

using ChunkTexels = std::array<AtomTexel, chunk_area>;

/// Converts every `stride`-th atom of a chunk. Most atoms need only four of their planes, and are not fetched
/// whole.
void convert_chunk(const Cells& cells, int stride, const MaterialTable& materials, ChunkTexels& texels) {
    std::array<bool, 256> is_special{};
    for (const MaterialId id : materials.listed())
        is_special[id] = materials[id].keeps_color || materials[id].behavior == Behavior::Switch;
    AtomTexel* texel = texels.data();
    for (int y = 0; y < chunk_size; y += stride) {
        const std::uint8_t* ids = cells.row(material_plane, y);
        const std::uint8_t* shades = cells.row(shade_plane, y);
        const std::uint8_t* states = cells.row(state_plane, y);
        const std::uint8_t* heats = cells.row(heat_high_plane, y);
        const std::uint8_t* coats = cells.row(coat_plane, y);
        for (int x = 0; x < chunk_size; x += stride)
            *texel++ = coats[x] != 0 || is_special[ids[x]] ? texel_of(cells.get({x, y}), materials)
                                                           : AtomTexel{ids[x], shades[x], states[x], heats[x]};
    }
}

/// Draws a turned body again, by sampling its bitmap through the inverse rotation. The grid holds the body as
/// three shears have placed it, which keeps every atom but leaves the edges and the pattern ragged. The two
/// pictures differ by about a cell.
void resample_body(const World& world, const Body& body, Rect area, ChunkTexels& texels) {
    const Grid& grid = world.grid;
    const Bands& bands = world.materials->bands();
    const auto is_fluid = [&](Point cell) {
        return bands.is_airy(grid.material(cell)) || bands.is_liquid(grid.material(cell));
    };
    const Vec2 turn_back = direction_at(-body.placement.angle);
    body.footprint.grown(1).clipped_to(area).for_each([&](Point cell) {
        const Point local =
            cell_at(center_of(body.placement.pivot) + rotated(to_vec(cell - body.placement.origin), turn_back));
        const Slot sampled = body.slots.at(local);
        const bool is_own = body.slot_at(cell) == Slot::InGrid;
        Point source = cell;
        if (sampled == Slot::InGrid && (is_own || is_fluid(cell))) source = body.cells[local];
        if (!has_atom(sampled) && is_own)
            for (const Point offset : four_neighbors) source = is_fluid(cell + offset) ? cell + offset : source;
        if (source == cell) return;
        const Point at = within_chunk(cell);
        texels[at.y * chunk_size + at.x] = texel_of(grid.get(source), *world.materials);
    });
}

}  // namespace

AtomTexture::Changes AtomTexture::update(const World& world, const Camera& camera, const CellSource* source,
                                         bool resamples_bodies) {
    const Grid& grid = world.grid;
    constexpr float smallest_texel = 0.7F;  // in pixels
    int stride = 1;
    while (stride < chunk_size && camera.pixels_per_cell() * static_cast<float>(stride) < smallest_texel)
        stride *= 2;
    const Rect chunks = chunks_of(camera.visible_cells());
    if (chunks != chunks_ || stride != stride_) {
        chunks_ = chunks;
        stride_ = stride;
        texture_.resize(chunks.size() * (chunk_size / stride));
        versions_ = Raster<Version>(chunks.size());
    }

    if (source != nullptr) {
        source->fill(texture_, cells().corner(), stride, nullptr);
        versions_ = Raster<Version>(chunks.size());
        return {chunks.width() * chunks.height(), Rect::sized({}, texture_.size())};
    }

    Changes changes;
    const auto bodies = resamples_bodies && stride == 1 ? find_turned_bodies(world)
                                                        : Raster<std::vector<const Body*>>(chunks.size());
    chunks.for_each([&](Point position) {
        const Point slot = position - chunks.corner();
        Version version{grid.revision_of(grid.chunk(position))};
        for (const Body* body : bodies[slot]) version.turned_bodies.push_back(body->placement);
        if (version == versions_[slot]) return;
        versions_[slot] = std::move(version);
        upload(world, position, bodies[slot]);
        const int side = chunk_size / stride;
        const Rect texels = Rect::sized(slot * side, {side, side});
        changes.texels = changes.chunks++ == 0 ? texels : changes.texels.joined(texels);
    });
    return changes;
}

Raster<std::vector<const Body*>> AtomTexture::find_turned_bodies(const World& world) const {
    Raster<std::vector<const Body*>> bodies(chunks_.size());
    for (const Body& body : world.bodies)
        if (body.placement.shear_y != 0)
            chunks_of(body.footprint.grown(1)).clipped_to(chunks_).for_each([&](Point position) {
                bodies[position - chunks_.corner()].push_back(&body);
            });
    return bodies;
}

void AtomTexture::upload(const World& world, Point position, std::span<const Body* const> turned_bodies) const {
    const int side = chunk_size / stride_;
    ChunkTexels texels;
    convert_chunk(world.grid.chunk(position).cells, stride_, *world.materials, texels);
    for (const Body* body : turned_bodies)
        resample_body(
            world, *body,
            Rect::sized(position * chunk_size, {chunk_size, chunk_size}).clipped_to(world.grid.bounds()),
            texels);
    texture_.upload(Rect::sized((position - chunks_.corner()) * side, {side, side}), texels.data());
}

}  // namespace scree
