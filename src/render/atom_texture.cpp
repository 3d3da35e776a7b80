#include "render/atom_texture.hpp"

#include <utility>

#include "render/turned_body.hpp"

namespace scree {
namespace {

using ChunkTexels = std::array<AtomTexel, chunk_area>;

/// Converts every `stride`-th atom of a chunk. Most atoms need only four of their planes, and are not fetched
/// whole. Returns whether any of them is liquid.
bool convert_chunk(const Cells& cells, int stride, const MaterialTable& materials, ChunkTexels& texels) {
    std::array<bool, 256> is_special{};
    for (const MaterialId id : materials.listed())
        is_special[id] = materials[id].keeps_color || materials[id].behavior == Behavior::Switch;
    std::array<bool, 256> is_present{};
    AtomTexel* texel = texels.data();
    for (int y = 0; y < chunk_size; y += stride) {
        const std::uint8_t* ids = cells.row(material_plane, y);
        const std::uint8_t* shades = cells.row(shade_plane, y);
        const std::uint8_t* states = cells.row(state_plane, y);
        const std::uint8_t* heats = cells.row(heat_high_plane, y);
        const std::uint8_t* coats = cells.row(coat_plane, y);
        for (int x = 0; x < chunk_size; x += stride) {
            is_present[ids[x]] = true;
            *texel++ = coats[x] != 0 || is_special[ids[x]] ? texel_of(cells.get({x, y}), materials)
                                                           : AtomTexel{ids[x], shades[x], states[x], heats[x]};
        }
    }
    return std::ranges::any_of(
        materials.listed(), [&](MaterialId id) { return is_present[id] && materials.bands().is_liquid(id); });
}

/// Draws a turned body again in the texels of a chunk, of which `area` is the part within the world.
void resample_body(const World& world, const Body& body, Rect area, ChunkTexels& texels) {
    const Grid& grid = world.grid;
    const Bands& bands = world.materials->bands();
    const auto is_fluid = [&](Point cell) {
        return bands.is_airy(grid.material(cell)) || bands.is_liquid(grid.material(cell));
    };
    area = body.footprint.grown(1).clipped_to(area);
    if (area.empty()) return;
    const Raster<std::optional<Point>> samples = sample_turned_body(body, area);
    area.for_each([&](Point cell) {
        const std::optional<Point> local = samples[cell - area.corner()];
        const bool is_own = body.slot_at(cell) == Slot::InGrid;
        Point source = cell;
        if (local && body.slots[*local] == Slot::InGrid && (is_own || is_fluid(cell)))
            source = body.cells[*local];
        if (!local && is_own)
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
        liquid_chunks_ = Bitmap(chunks.size());
    }

    if (source != nullptr) {
        source->fill(texture_, cells().corner(), stride, nullptr);
        versions_ = Raster<Version>(chunks.size());
        std::ranges::fill(liquid_chunks_.values(), 1);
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
        liquid_chunks_[slot] = upload(world, position, bodies[slot]) ? 1 : 0;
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

/// Returns whether the chunk shows any liquid.
bool AtomTexture::upload(const World& world, Point position, std::span<const Body* const> turned_bodies) const {
    const int side = chunk_size / stride_;
    ChunkTexels texels;
    const bool has_liquid = convert_chunk(world.grid.chunk(position).cells, stride_, *world.materials, texels);
    for (const Body* body : turned_bodies)
        resample_body(world, *body, area_of_chunk(position).clipped_to(world.grid.bounds()), texels);
    texture_.upload(Rect::sized((position - chunks_.corner()) * side, {side, side}), texels.data());
    return has_liquid;
}

}  // namespace scree
