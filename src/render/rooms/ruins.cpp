#include "render/rooms/ruins.hpp"

namespace scree {
namespace {

/// Whether a piece of a back wall hangs from a solid, or has a solid or a heap beside it.
bool is_supported(Point bit, const TerrainMasks& terrain) {
    const auto supports = [&](Point side) { return terrain.walls.has(side) || terrain.grains.has(side); };
    return terrain.walls.has(bit - Point{0, 1}) || supports(bit - Point{1, 0}) || supports(bit + Point{1, 0});
}

}  // namespace

void RecentDamage::note(const Event& event) {
    if (!is_one_of(event.kind, {Event::Kind::Blast, Event::Kind::Break, Event::Kind::Burning})) return;
    Rect::sized(chunk_of(event.cell), {1, 1}).grown(1).for_each([&](Point chunk) { ages_[key_of(chunk)] = 0; });
}

void RecentDamage::age(float ticks) {
    for (auto& [chunk, age] : ages_) age += ticks;
    std::erase_if(ages_, [](const auto& each) { return each.second > longest_memory; });
}

BitRaster standing_part(const BitRaster& lost, const TerrainMasks& terrain) {
    // Each cell gets a *reach*, which is how many cells farther the ruin may go to the side. These are the
    // reach beside a support, its gain with each cell downward, and its greatest value.
    constexpr float reach_of_support = 9;
    constexpr float widening = 0.6F;
    constexpr float longest_reach = 36;
    const auto stride = static_cast<float>(terrain.stride());
    // The edge breaks off in boards, each at a reach of its own.
    const auto least_reach = [&](Point bit) {
        const Point cell = terrain.cell_of(bit);
        const float of_board = Random(0).at({cell.x / 5, 0}, Purpose::Break).between(0, 7);
        return of_board + Random(1).at({cell.x / 2, cell.y / 5}, Purpose::Break).between(0, 2);
    };

    const Rect bounds = lost.bounds();
    BitRaster standing(bounds.size());
    std::vector<float> reach(bounds.width());
    std::vector<float> reach_above(bounds.width());
    for (int y = 0; y < bounds.bottom; ++y) {
        std::swap(reach, reach_above);
        std::ranges::fill(reach, 0.0F);
        for (int first = 0, end = 0; (first = lost.find({end, y}, bounds.right, true)) < bounds.right;) {
            end = lost.find({first, y}, bounds.right, false);
            float from_side = 0;
            for (int x = first; x < end; ++x) {
                if (reach_above[x] > 0) reach[x] = std::min(longest_reach, reach_above[x] + widening * stride);
                reach[x] =
                    std::max({reach[x], is_supported({x, y}, terrain) ? reach_of_support : 0, from_side});
                from_side = reach[x] - stride;
            }
            from_side = 0;
            for (int x = end - 1; x >= first; --x) {
                reach[x] = std::max(reach[x], from_side);
                from_side = reach[x] - stride;
                if (reach[x] > least_reach({x, y})) standing.fill({x, y}, x + 1, true);
            }
        }
    }
    return standing;
}

}  // namespace scree
