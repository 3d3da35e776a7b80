#pragma once

#include "sim/fluid/spans.hpp"
#include "sim/gas/tuning.hpp"

namespace scree::gas {

using namespace fluid;

/// Air that does not reach the sky, or only through a neck, as one tick finds it.
struct Pocket {
    std::vector<Span> spans;
    Rect box;
    int volume = 0;
    int neck = 0;  ///< its width
    bool is_bubble = false;
    bool is_froth = false;     ///< it stands for many bubbles, and never holds gas
    bool traps_vapor = false;  ///< under a lid, though it is small

    /// What it holds. One without keeps its size, and is forgotten after the tick.
    std::optional<Chamber> chamber;
    bool is_new = true;               ///< it comes from no chamber
    bool has_split = false;           ///< it has only a part of one
    bool is_wet = false;              ///< it touches liquid
    bool is_drawn_in_liquid = false;  ///< just now, so that it starts at the pressure there
    bool is_vessel = false;           ///< it touches more solid than liquid
    bool is_stale = false;            ///< it can feed no fire
    std::vector<Point> burners;       ///< atoms that burn on its air

    // For the solve.
    bool is_open = false;         ///< it counts as the sky
    float pressure = 0;           ///< if its size stays as it is
    float softness = compliance;  ///< the cells that it yields to a unit of pressure more
    int unknown = none;           ///< its number in the pressure system

    // What the solve has found.
    float solved_pressure = 0;
    float moving_wall = 0;  ///< the length of the liquid and the bodies around it that move in this tick

    bool is_rigid() const { return softness == compliance; }
};

/// Labels the air of the tiles as it is asked about. Sealed air is numbered from 1, so the first pocket is the
/// sky.
class PocketFinder {
public:
    PocketFinder(const Matter& matter, Tiles& tiles, std::vector<Pocket>& pockets);

    /// What threads can find: the pockets by liquid that lie within one tile. It must come first.
    void explore_within_tiles(Workers& workers);
    void explore(Span span);
    void explore(Rect area);
    /// The air that shares a side with these cells.
    void explore_around(Span span);

    /// Seals off some open air, with what lies between it and the neck that it has to leave by. Returns whether
    /// it found such a neck. The way is barred by cells that are `marked`.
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
