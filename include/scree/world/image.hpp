#pragma once

// An image is a compact, immutable copy of a world, from which the world can be restored.

#include <atomic>
#include <memory>
#include <unordered_map>
#include <vector>

#include "scree/world/world.hpp"

namespace scree {

/// A compressed chunk. Each plane stores only the rows that differ from the row above, and `stored_rows` has a
/// bit for each of those. The first row is compared with zeros.
struct PackedChunk {
    Point position;
    std::array<Mask, plane_count> stored_rows{};
    std::vector<std::uint8_t> rows;  ///< The stored rows, plane by plane.
    std::vector<Mask> dirty;         ///< a word for each row, or none if the chunk sleeps
    Mask conducting_rows = 0;

    static PackedChunk of(const Chunk& chunk);

    /// Writes the atoms into `cells`, which must hold only empty cells and boundary.
    void unpack(Cells& cells) const;
};

/// A world at one moment. It never changes, so any thread may read it.
struct WorldImage {
    std::shared_ptr<const MaterialTable> materials;
    Point size;
    Edges edges = Edges::Closed;
    std::vector<std::shared_ptr<const PackedChunk>> chunks;
    /// The bodies here lack `placed_slots` and `cells`, which `Body::place` recomputes.
    WorldState state;

    World restore() const;
};

/// Takes images of a world. Each image shares its unchanged chunks with the one before.
class ImageMaker {
public:
    WorldImage take(const World& world);
    /// Call this before taking images of a different `World` object. `source` is the image that it was restored
    /// from, or null.
    void switch_to(const World& world, const WorldImage* source);

    /// The bytes taken by the chunks that this maker has packed, and that some image still uses.
    std::size_t bytes_held() const { return *bytes_held_; }

private:
    struct Known {
        std::uint64_t revision = 0;
        std::shared_ptr<const PackedChunk> packed;
    };

    std::unordered_map<const Chunk*, Known> known_;
    std::shared_ptr<std::atomic<std::size_t>> bytes_held_ = std::make_shared<std::atomic<std::size_t>>(0);
};

/// The approximate size of an image in bytes, without its chunks.
std::size_t own_bytes(const WorldImage& image);

}  // namespace scree
