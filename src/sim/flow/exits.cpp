#include <ranges>
#include "sim/flow/network.hpp"

namespace scree::flow {

/// Sweeps over the links each way in turn. Those of a maze may be left with no way but up.
void find_exits(Network& network, std::int64_t tick) {
    constexpr int most_sweeps = 6;
    // What comes out in a pocket changes its size, and at a hole it is a leak. The open top is worth a long way
    // round.
    constexpr int way_round_leaks = 30;
    network.exits.assign(network.nodes.size(), up);
    if (std::ranges::none_of(network.pools, &Pool::flows)) return;
    std::vector<int> distances(network.nodes.size(), INT32_MAX / 2);
    bool changed = false;
    const auto offer = [&](int node, Side side, int distance) {
        if (distance >= distances[node]) return;
        distances[node] = distance;
        network.exits[node] = side;
        changed = true;
    };
    const auto relax = [&](const Link& link) {
        if (!link.has_pressure) return;
        if (!link.is_submerged)
            return offer(link.first, link.side, link.air == sky && link.side == up ? 0 : way_round_leaks);
        offer(link.first, link.side, distances[link.second] + 1);
        offer(link.second, opposite(link.side), distances[link.first] + 1);
    };
    for (int sweep = 0; sweep == 0 || (std::exchange(changed, false) && sweep < most_sweeps); ++sweep) {
        // The first to be offered wins a tie, which would show as a drift.
        if ((sweep + tick) % 2 == 0)
            std::ranges::for_each(network.links, relax);
        else
            std::ranges::for_each(network.links | std::views::reverse, relax);
    }
}

}  // namespace scree::flow
