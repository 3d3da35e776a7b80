#include "render/rooms/terrain_masks.hpp"

namespace scree {
namespace {

enum TerrainClass : std::uint8_t { is_wall = 1, is_opaque = 2, is_grain = 4 };

/// Foliage and fuses are too soft to be walls, and machines and cables only stand in a room or run through it.
bool can_enclose(const Material& material) {
    constexpr int softest_wall = 3;
    if (material.behavior == Behavior::Door) return true;
    if (material.behavior != Behavior::Solid || material.is_circuitry() || material.insulated) return false;
    return material.indestructible || material.hardness >= softest_wall || material.is_see_through();
}

std::array<std::uint8_t, 256> terrain_classes(const MaterialTable& materials) {
    std::array<std::uint8_t, 256> classes{};
    for (const MaterialId id : materials.listed()) {
        const Material& material = materials[id];
        if (can_enclose(material)) classes[id] = material.is_see_through() ? is_wall : is_wall | is_opaque;
        if (material.is_loose() && material.behavior != Behavior::Liquid) classes[id] = is_grain;
    }
    return classes;
}

}  // namespace

bool TerrainMasks::update(const World& world, Rect chunks, int stride) {
    bool has_changed = chunks != chunks_ || stride != stride_;
    if (has_changed) {
        chunks_ = chunks;
        stride_ = stride;
        walls = opaque = grains = BitRaster(bit_of(Point{chunks.right, chunks.bottom} * chunk_size));
        revisions_.assign(static_cast<std::size_t>(chunks.width()) * chunks.height(), UINT64_MAX);
    }
    const auto classes = terrain_classes(*world.materials);
    auto known = revisions_.begin();
    chunks.for_each([&](Point position) {
        const Chunk& chunk = world.grid.chunk(position);
        const std::uint64_t revision = world.grid.revision_of(chunk);
        if (std::exchange(*known++, revision) != revision && read(chunk, position * chunk_size, classes))
            has_changed = true;
    });
    return has_changed;
}

bool TerrainMasks::read(const Chunk& chunk, Point origin, const std::array<std::uint8_t, 256>& classes) {
    bool has_changed = false;
    const int side = chunk_size / stride_;
    for (int y = 0; y < chunk_size; y += stride_) {
        const MaterialId* ids = chunk.cells.row(material_plane, y);
        const std::uint8_t* falls = chunk.cells.row(fall_plane, y);
        std::array<Mask, 3> rows{};
        for (int index = 0, x = 0; index < side; ++index, x += stride_) {
            const int found = has_bit(chunk.owned[y], x) ? 0 : classes[ids[x]];
            if (found == 0) continue;
            rows[0] |= bit_if((found & is_wall) != 0, index);
            rows[1] |= bit_if((found & is_opaque) != 0, index);
            rows[2] |= bit_if((found & is_grain) != 0 && falls[x] == fall::resting, index);
        }
        const Point first = bit_of(origin + Point{0, y});
        const Mask span = bit_range(first.x % 64, first.x % 64 + side - 1);
        for (std::size_t layer = 0; BitRaster * image : {&walls, &opaque, &grains}) {
            Mask& word = image->word_at(first);
            const Mask updated = (word & ~span) | rows[layer++] << (first.x % 64);
            has_changed = std::exchange(word, updated) != updated || has_changed;
        }
    }
    return has_changed;
}

}  // namespace scree
