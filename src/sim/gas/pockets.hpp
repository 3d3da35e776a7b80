#pragma once

// The search for sealed air. It works on spans, each of which is a mask of cells in one row of one chunk's
// tile.

#include "sim/fluid/spans.hpp"
#include "sim/gas/tuning.hpp"

namespace scree::gas {

using namespace fluid;

/// A connected region of air that is cut off from the sky, or joined to it only by a neck (a narrow opening).
/// Pockets are found anew in each tick.
struct Pocket {
    std::vector<Span> spans;
    Rect box;
    int volume = 0;
    /// The width of the neck in cells, or 0 if the pocket is fully sealed.
    int neck = 0;
    bool is_bubble = false;
    /// Whether the pocket stands for all the tiny bubbles of one tile. Such a pocket never holds gas.
    bool is_froth = false;
    /// Whether the pocket is small, but has vapor directly under a solid.
    bool traps_vapor = false;

    /// The pocket's gas. A pocket without a chamber is incompressible, and is forgotten after the tick.
    std::optional<Chamber> chamber;
    /// Whether the pocket has inherited nothing from a chamber of the last tick.
    bool is_new = true;
    /// Whether the pocket has inherited only a part of some chamber.
    bool has_split = false;
    bool is_wet = false;  ///< it touches liquid
    /// Whether the pocket has just been drawn in liquid, and so starts at the liquid's pressure.
    bool is_drawn_in_liquid = false;
    bool is_vessel = false;  ///< it touches more solid than liquid
    /// Whether the pocket has too little oxygen to feed a fire.
    bool is_stale = false;
    /// The burning atoms that use the pocket's oxygen.
    std::vector<Point> burners;

    // The inputs of the pressure solve.
    bool is_open = false;  ///< it counts as the sky
    /// The gauge pressure that the pocket has if its volume does not change.
    float pressure = 0;
    /// The pocket's compliance: the cells of volume that it loses for each unit of added pressure.
    float softness = compliance;
    int unknown = none;  ///< its number in the pressure system

    // The results of the pressure solve.
    float solved_pressure = 0;
    /// The length, in cells, of the part of the boundary that is liquid or bodies moving in this tick.
    float moving_wall = 0;

    bool is_rigid() const { return softness == compliance; }
};

/// Finds pockets by flood fill, on demand, and labels the air cells of the tiles with their pocket's index.
/// Pocket 0 is the sky, and sealed pockets are numbered from 1.
class PocketFinder {
public:
    PocketFinder(const Matter& matter, Tiles& tiles, std::vector<Pocket>& pockets);

    /// Finds, in parallel, the pockets that touch liquid and lie within a single tile. Call it before the other
    /// methods.
    void explore_within_tiles(Workers& workers);
    /// Floods from each air cell of the span that is not yet known to be sealed or open to the sky.
    void explore(Span span);
    void explore(Rect area);
    /// Explores the air that shares a side with the span's cells.
    void explore_around(Span span);

    /// Makes a pocket of the open air in `spans` and all air between it and the neck through which it escapes.
    /// The volume behind the neck must be at least `least_depth` times its width, and cells that are `marked`
    /// count as walls. Returns whether such a neck was found.
    bool seal_at_neck(std::vector<Span> spans, int least_depth);

private:
    Mask take(const Span& offer);
    void seal(std::vector<Span> spans, int neck);

    const Matter& matter_;
    const Grid& grid_;
    Tiles& tiles_;
    std::vector<Pocket>& pockets_;
    std::vector<Span> pending_;
    std::vector<Span> spans_;
    int size_ = 0;
    bool reaches_sky_ = false;
};

}  // namespace scree::gas
