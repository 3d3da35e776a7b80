#pragma once

#include <span>
#include <vector>

#include "sim/tied_row.hpp"

namespace scree {

/// A row of liquid columns, moved by the shallow-water equations. Heights are in cells, and go up.
struct ShallowWater {
    std::vector<float> bed;
    std::vector<float> depth;
    /// Cells a tick. Entry i is the side between columns i - 1 and i, so there is one more than columns.
    std::vector<float> speed;

    /// Whether the first and the last column are drops, and not walls that hold the flow back.
    std::array<bool, 2> open_ends{};
    float pull = 0;      ///< gravity, less the buoyancy of what lies above
    float fluidity = 1;  ///< 1 for water, and less for what is thicker

    /// Makes `count` dry columns.
    void reset(std::size_t count);

    /// The height through which liquid can cross a side.
    float opening(std::size_t side) const;

    /// Whether the flow is too slow, or too thin, to raise a wave.
    bool is_still() const;

    /// Moves the liquid on by one tick. `relief` is the height from its lowest surface to its highest.
    void advance(float relief);

    /// Rounds depths to whole atoms that add up to `total`. Those nearest to the next atom get the odd ones,
    /// which makes clean terraces where rounding by chance would make speckles.
    void round_depths(int total, std::vector<int>& rounded);

private:
    /// A column's surface as one of its sides sees it: never below the higher of the two beds.
    float surface(std::size_t column, std::size_t side) const;

    float fastest() const;
    void solve_for_flow();
    void even_out_flow();
    void accelerate(float relief);
    void carry(float step);
    void soften(float relief);

    std::vector<float> flux_;
    std::vector<float> old_speed_;
    std::vector<std::pair<float, int>> remainders_;
    TiedRow system_;
};

}  // namespace scree
