#include "render/rooms/ruins.hpp"

namespace scree {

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
    const auto supports = [&](Point bit) { return terrain.walls.has(bit) || terrain.grains.has(bit); };

    const Rect bounds = lost.bounds();
    BitRaster standing(bounds.size());
    std::vector<float> reach(bounds.width());
    std::vector<float> reach_above(bounds.width());
    for (int y = 0; y < bounds.bottom; ++y) {
        std::swap(reach, reach_above);
        std::ranges::fill(reach, 0.0F);
        for (int first = 0, end = 0; (first = lost.find({end, y}, bounds.right, true)) < bounds.right;) {
            end = lost.find({first, y}, bounds.right, false);
            for (int x = first; x < end; ++x) {
                if (reach_above[x] > 0) reach[x] = std::min(longest_reach, reach_above[x] + widening * stride);
                if (terrain.walls.has({x, y - 1}) || supports({x - 1, y}) || supports({x + 1, y}))
                    reach[x] = std::max(reach[x], reach_of_support);
                if (x > first) reach[x] = std::max(reach[x], reach[x - 1] - stride);
            }
            for (int x = end - 1; x >= first; --x) {
                if (x + 1 < end) reach[x] = std::max(reach[x], reach[x + 1] - stride);
                if (reach[x] > least_reach({x, y})) standing.fill({x, y}, x + 1, true);
            }
        }
    }
    return standing;
}

}  // namespace scree
