#pragma once

#include <atomic>
#include <memory>
#include <unordered_map>
#include <vector>

#include "scree/world/world.hpp"

namespace scree {

/// A chunk's atoms, without the rows that repeat the one above. Above the first row is one of zeros.
struct PackedChunk {
    Point position;
    std::array<Mask, plane_count> fresh_rows{};
    std::vector<std::uint8_t> rows;  ///< plane by plane
    std::vector<Mask> dirty;         ///< a word for each row, or none if the chunk sleeps
    Mask uneven_rows = 0;

    static PackedChunk of(const Chunk& chunk);

    /// Into cells that are all empty, or boundary.
    void unpack(Cells& cells) const;
};

/// A world at one moment. It never changes, so any thread may read it.
struct WorldImage {
    std::shared_ptr<const MaterialTable> materials;
    Point size;
    Edges edges = Edges::Closed;
    std::vector<std::shared_ptr<const PackedChunk>> chunks;
    WorldState state;  ///< its bodies lack what `Body::place` works out

    World restore() const;
};

/// Takes images of a world. Each shares with the last the chunks that have not changed since.
class ImageMaker {
public:
    WorldImage take(const World& world);
    /// To be called when the next world is not the last, with the image that it was restored from, if any.
    void switch_to(const World& world, const WorldImage* source);

    /// What the chunks that it has packed, and that are still in use, take up.
    std::size_t bytes_held() const { return *bytes_held_; }

private:
    struct Known {
        std::uint64_t revision = 0;
        std::shared_ptr<const PackedChunk> packed;
    };

    std::unordered_map<const Chunk*, Known> known_;
    std::shared_ptr<std::atomic<std::size_t>> bytes_held_ = std::make_shared<std::atomic<std::size_t>>(0);
};

/// Roughly what an image takes up, apart from its chunks.
std::size_t own_bytes(const WorldImage& image);

}  // namespace scree
