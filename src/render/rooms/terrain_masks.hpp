#pragma once

#include "render/rooms/bit_raster.hpp"
#include "scree/world/world.hpp"

namespace scree {

/// Binary images of the terrain in some chunks, with a bit for every `stride`-th cell. Above the chunks they
/// have some rows of empty sky.
class TerrainMasks {
public:
    /// The height of the sky, in cells. It must be more than half of the widest mouth of a room.
    static constexpr int headroom = chunk_size;

    BitRaster walls;   ///< The terrain that can enclose a room. Foliage cannot, and bodies are not terrain.
    BitRaster opaque;  ///< The walls that stop light.
    BitRaster grains;  ///< Powder that is at rest.

    /// Reads the chunks that have changed since the last call. Returns whether any bit has.
    bool update(const World& world, Rect chunks, int stride);
    void forget() { chunks_ = {}; }

    int stride() const { return stride_; }
    /// Converts between the cells of the world and the bits of the images.
    Point cell_of(Point bit) const { return corner() + bit * stride_; }
    Point bit_of(Point cell) const {
        return {(cell.x - corner().x) / stride_, (cell.y - corner().y) / stride_};
    }

private:
    Point corner() const { return chunks_.corner() * chunk_size - Point{0, headroom}; }
    bool read(const Chunk& chunk, Point origin, const std::array<std::uint8_t, 256>& classes);

    Rect chunks_;
    int stride_ = 1;
    std::vector<std::uint64_t> revisions_;
};

}  // namespace scree
