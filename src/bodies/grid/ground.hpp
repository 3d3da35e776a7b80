#pragma once

#include <map>

#include "scree/base/workers.hpp"
#include "scree/bodies/bodies.hpp"

namespace scree {

/// Decides which atoms hold a body up. Chunks are worked out when asked for, once a tick.
class Ground {
public:
    struct Layers {
        MaskSquare terrain{};   ///< solids that are no body's
        MaskSquare rubble{};    ///< some of those
        MaskSquare grounded{};  ///< grains
        MaskSquare semi_grounded{};
        MaskSquare grains{};  ///< all of them, loose ones too
    };

    explicit Ground(const BodyAccess& world) : world_(world) {}

    /// Forgets the last answers. Bodies count as fast or slow by their motion now.
    void refresh();
    /// Only a shortcut: has threads do most of the work on chunks that are about to be asked for.
    void prepare(std::span<const Point> chunks, Workers& workers);
    const Layers& layers(Point chunk);
    Footing footing(Point cell);
    bool has_terrain_in(Rect area);

private:
    struct Entry {
        Layers layers;
        MaskSquare resting{};
        MaskSquare fast{};  ///< under the box of a fast body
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
