#pragma once

#include <span>
#include <vector>

#include "sim/liquid/runs.hpp"

namespace scree {

/// What lies on top of a span.
enum class Cover : std::uint8_t {
    Air,     ///< or something that is only passing through, or a single floating grain
    Liquid,  ///< a lighter one

    Lid,
};

/// An unbroken column of still liquid.
struct Span {
    int x = 0;
    int top = 0;
    int bottom = 0;  ///< included
    Cover cover = Cover::Lid;
    MaterialId covered_by = empty_id;
    /// The highest span that touches it on the left and on the right, as an index into its pool; or -1.
    std::array<int, 2> beside{-1, -1};
    int contact_to_right = 0;  ///< how many of its cells have the pool on their right
    int basin = -1;            ///< the first span of the stretch of surface that it belongs to

    int depth() const { return bottom - top + 1; }
    Point top_cell() const { return {x, top}; }
};

/// An opening in a pool's side: an airy cell under a solid, beside the liquid.
struct Hole {
    Point cell;
    int direction = 0;
    int face_of = -1;  ///< the span, if the opening reaches its top: under open air, that is a job for waves
};

/// All the still liquid of one material that is connected. A falling stream is no part of it.
struct Pool {
    MaterialId liquid = empty_id;
    std::span<Span> spans;
    std::span<const Hole> holes;
};

class PoolFinder {
public:
    explicit PoolFinder(World& world) : world_(world), runs_(world) {}

    /// The pools that have an awake cell. They are valid until the next call.
    std::vector<Pool> find(std::span<Chunk* const> awake);

private:
    struct Extent {
        MaterialId liquid;
        std::size_t first_span;
        std::size_t first_hole;
    };

    void seed_from(Chunk& chunk);
    void flood(Point cell);
    bool is_passing(MaterialId liquid, Point top, int bottom);
    int admit(Point top, int bottom);
    void look_beside(std::size_t index, int direction);

    World& world_;
    RunIndex runs_;
    std::vector<Span> spans_;
    std::vector<Hole> holes_;
    std::vector<Extent> extents_;
};

}  // namespace scree
