#include "bodies/breaking/cracks.hpp"

#include "bodies/tuning.hpp"
#include "scree/base/flood_fill.hpp"
#include "scree/geometry/shapes.hpp"

namespace scree {
namespace {

using namespace tuning::breaking;

std::vector<Point> pick_voronoi_seeds(std::span<const Point> cells, float shard_cells, Random& random) {
    // There are always two seeds or more, because otherwise a body that cracked throughout would stay in one
    // piece.
    const int half = static_cast<int>(cells.size() / 2);
    std::vector<Point> seeds{cells[random.pick(half)]};
    seeds.push_back(cells[half + random.pick(half)]);
    for (const Point cell : cells) {
        const float growth = 1 + length(to_vec(cell - cells.front())) / doubling_distance;
        if (random.between(0, shard_cells * growth) < 1) seeds.push_back(cell);
    }
    return seeds;
}

/// Returns the index of the Voronoi seed that is nearest to `cell`. Distance along the line to the blow counts
/// for less, so that cracks radiate from it.
int nearest_seed(std::span<const Point> seeds, Point cell, Point struck) {
    const Vec2 outward = to_vec(cell - struck) * (1 / std::max(1.0F, length(to_vec(cell - struck))));
    const auto distance = [&](Point seed) {
        const Vec2 gap = to_vec(seed - cell);
        return dot(gap, gap) - radial_share * dot(gap, outward) * dot(gap, outward);
    };
    return static_cast<int>(std::ranges::min_element(seeds, {}, distance) - seeds.begin());
}

}  // namespace

std::vector<Fragment> crack(std::span<const Point> cells, float shard_cells, Random& random) {
    const std::vector<Point> seeds = pick_voronoi_seeds(cells, shard_cells, random);
    const Rect box = box_around(cells);
    Raster<int> shards(box.size());  // Each cell's shard, numbered from 1.
    for (const Point cell : cells) shards[cell - box.corner()] = 1 + nearest_seed(seeds, cell, cells.front());

    std::vector<Fragment> fragments;
    std::vector<Point> crumbs;
    for (const Point cell : cells) {
        const Point at = cell - box.corner();
        const bool is_on_crack =
            std::ranges::any_of(four_neighbors, [&](Point way) { return shards.at(at + way) > shards[at]; });
        if (is_on_crack && random.sample(crumbling_chance)) crumbs.push_back(cell);
    }
    for (const Point cell : crumbs) shards[cell - box.corner()] = 0;

    for (const Point start : cells) {
        const int shard = std::exchange(shards[start - box.corner()], 0);
        if (shard == 0) continue;
        fragments.push_back({flood_fill(start, four_neighbors, [&](Point cell) {
            if (shards.at(cell - box.corner()) != shard) return false;
            shards[cell - box.corner()] = 0;
            return true;
        })});
    }
    for (const Point cell : crumbs) fragments.push_back({{cell}});
    return fragments;
}

}  // namespace scree
