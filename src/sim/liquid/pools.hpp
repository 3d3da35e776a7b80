#pragma once

#include <span>
#include <vector>

#include "scree/base/workers.hpp"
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
    float load = 0;              ///< the weight of the lighter liquids on it, in cells of its own
    int earlier_in_column = -1;  ///< the span that was found before it in its column, in any pool
    /// The highest span that touches it on the left and on the right, as an index into its pool; or -1.
    std::array<int, 2> beside{-1, -1};
    int contact_to_right = 0;  ///< how many of its cells have the pool on their right
    int basin = -1;            ///< the first span of the stretch of surface that it belongs to

    bool over_drain = false;  ///< it stands over a hole in the floor, and may be empty

    int depth() const { return bottom - top + 1; }
    Point top_cell() const { return {x, top}; }

    void note_beside(int direction, int highest, int contact) {
        beside[direction > 0 ? 1 : 0] = highest;
        if (direction > 0) contact_to_right = contact;
    }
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

    bool has_drain() const { return std::ranges::any_of(spans, &Span::over_drain); }
};

/// Whether a cell holds a lighter liquid that is not falling.
inline bool floats_on(const World& world, MaterialId liquid, Point cell) {
    const MaterialId id = world.grid.material(cell);
    return id < liquid && world.materials->bands().is_liquid(id) && world.grid.fall(cell) < fall::slowest;
}

class PoolFinder {
public:
    explicit PoolFinder(World& world)
        : world_(world), runs_(world), latest_in_column_(world.grid.size().x, -1) {}

    /// The pools that have an awake cell. They are valid until the next call.
    std::vector<Pool> find(Workers& workers, std::span<Chunk* const> awake);

private:
    struct Extent {
        MaterialId liquid;
        std::size_t first_span;
        std::size_t first_hole;
    };

    void seed_from(Point origin, const MaskSquare& seeds);
    /// Returns the bottom of the run that holds `cell`, which must not have been claimed.
    int flood(Point cell);
    bool is_passing(Point top, int bottom);
    float load_on(Point top);
    int admit(Point top, int bottom);
    int add(Span span);
    void add_holes(Hole highest, int bottom);
    int span_at(Point claimed) const;
    void look_beside(int index, int direction);
    void walk_down_side(int index, int direction);

    // In drains.cpp.
    /// Returns whether there is a drain on that side of the span, and then links the spans across it.
    bool cross_drain(int index, int direction);
    int drain_width(const Span& bank, int direction);
    void admit_far_bank(const Span& bank, int direction);
    int admit_over_drain(const Span& bank, int x);

    World& world_;
    RunIndex runs_;
    std::vector<int> latest_in_column_;
    std::vector<MaskSquare> seeds_;  ///< for each awake chunk
    std::vector<Span> spans_;
    std::vector<Hole> holes_;
    std::vector<Extent> extents_;
};

}  // namespace scree
