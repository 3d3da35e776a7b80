#pragma once

#include <map>

#include "scree/base/workers.hpp"
#include "scree/bodies/bodies.hpp"

namespace scree {

/// Classifies atoms by whether they can hold a body up. Each chunk is computed on demand, and cached until the
/// next `refresh`. Rubble counts as grains.
class Ground {
public:
    struct Layers {
        MaskSquare terrain{};   ///< Solids that belong to no body, other than rubble.
        MaskSquare grounded{};  ///< Resting grains that hold bodies up.
        /// Resting grains that lie on or against a slow body.
        MaskSquare semi_grounded{};
        MaskSquare grains{};  ///< All grains, including those that are moving.
    };

    explicit Ground(const BodyAccess& world) : world_(world) {}

    /// Invalidates the cached results, and notes which bodies are now too fast to support grains.
    void refresh();
    /// Classifies in parallel the chunks that are about to be asked for. This is only an optimization.
    void prepare(std::span<const Point> chunks, Workers& workers);
    const Layers& layers(Point chunk);
    Footing footing(Point cell);
    bool has_terrain_in(Rect area);
    /// Whether an area has any resting grains.
    bool has_heap_in(Rect area);

private:
    struct Entry {
        Layers layers;
        MaskSquare resting{};
        MaskSquare fast{};  ///< The cells within the bounding box of a fast body.
        std::uint64_t revision = UINT64_MAX;
        std::uint64_t classified_in = 0;
        std::uint64_t grounded_in = 0;
    };

    Entry& classified(Point position);
    bool renew(Entry& entry, Point position) const;
    void classify(Entry& entry, Point position) const;
    void ground_chunk(Entry& entry, Point position);

    const BodyAccess& world_;
    std::map<std::pair<int, int>, Entry> entries_;
    std::vector<Rect> fast_bodies_;
    std::uint64_t round_ = 1;
};

}  // namespace scree
