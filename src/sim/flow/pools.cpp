#include <ranges>
#include "scree/base/disjoint_sets.hpp"
#include "sim/flow/network.hpp"
#include "sim/flow/tuning.hpp"

namespace scree::flow {

namespace {

struct Unrest {
    float lowest_head = 0;
    float highest_head = 0;
    double heads = 0;  ///< these are sums over its full nodes
    double squared_heads = 0;
    float squared_speeds = 0;
    float top_squared_speed = 0;
    float submerged_links = 0;
    bool is_inverted = false;
    bool is_heated = false;

    float mean_speed(const Pool& pool) const {
        return std::sqrt(squared_speeds / static_cast<float>(std::max(1, pool.atoms)));
    }

    void note_head(float head) {
        lowest_head = std::min(lowest_head, head);
        highest_head = std::max(highest_head, head);
    }
};

/// The acceleration along any path, over gravity, is the head that drives it. So a long, gentle slope counts
/// for its whole height, though no part of it is pushed harder than by a step of one cell.
class Heads {
public:
    explicit Heads(std::size_t count) : steps_(count) {
        for (int index = 0; Step & step : steps_) step.toward = index++;
    }

    /// Over that of the root of its tree.
    float of(int node) { return climb(node).head; }

    void join(int first, int second, float rise) {
        const Step a = climb(first);
        const Step b = climb(second);
        if (a.toward < b.toward) steps_[b.toward] = {a.toward, a.head + rise - b.head};
        if (b.toward < a.toward) steps_[a.toward] = {b.toward, b.head - rise - a.head};
    }

private:
    struct Step {
        int toward = 0;
        float head = 0;
    };

    Step climb(int node) {
        float head = 0;
        while (steps_[node].toward != node) {
            Step& step = steps_[node];
            step = {steps_[step.toward].toward, step.head + steps_[step.toward].head};
            head += step.head;
            node = step.toward;
        }
        return {node, head};
    }

    std::vector<Step> steps_;
};

float head_across(const Link& link) {
    return link.acceleration * link.length / gravity;
}

std::vector<Unrest> unrest_of_pools(const Network& network) {
    std::vector<Unrest> unrest(network.pools.size());
    Heads heads(network.nodes.size());
    for (const Link& link : network.links) {
        if (!link.is_submerged) continue;
        heads.join(link.first, link.second, head_across(link));
        const Node& upper = network.nodes[link.first];
        ++unrest[upper.pool].submerged_links;
        const float beneath = network.nodes[link.second].liquid_density;
        if (link.side == down && beneath > 0 && upper.liquid_density > beneath * (1 + least_inversion))
            unrest[upper.pool].is_inverted = true;
    }
    for (const Link& link : network.links)
        if (link.has_pressure && !link.is_submerged)
            unrest[network.nodes[link.first].pool].note_head(heads.of(link.first) + head_across(link));
    for (int index = 0; const Node& node : network.nodes) {
        Unrest& own = unrest[node.pool];
        const float head = heads.of(index++);
        own.note_head(head);
        own.is_heated = own.is_heated || node.is_heated;
        const float weight = node.is_full ? static_cast<float>(node.blocks()) : 0;
        own.heads += weight * head;
        own.squared_heads += weight * head * head;
        if (!node.is_full && !node.has_current) continue;
        const float squared = dot(node.flow.middle, node.flow.middle);
        own.squared_speeds += squared * node.volume_of(node.liquid);
        own.top_squared_speed = std::max(own.top_squared_speed, squared);
    }
    return unrest;
}

bool flows(const Pool& pool, const Unrest& unrest) {
    if (pool.atoms == 0) return false;
    if (pool.touches_body) return true;
    if (pool.is_hanging && (pool.full_blocks == 0 || !pool.touches_wall)) return true;
    const float range = unrest.highest_head - unrest.lowest_head;
    if (unrest.is_inverted || unrest.top_squared_speed > calm_top_speed * calm_top_speed) return true;

    const double count = std::max(1, pool.full_blocks);
    const double mean_head = unrest.heads / count;
    const double deviation = std::sqrt(std::max(0.0, unrest.squared_heads / count - mean_head * mean_head));
    if (!pool.has_current)
        return range > calm_head_range || (range > starting_head && deviation > starting_deviation);
    const float speed = unrest.mean_speed(pool);
    const bool is_stuck = speed < stuck_speed && range < starting_head;
    return !is_stuck && (speed > calm_speed || deviation > calm_head || range > calm_head_range);
}

bool only_ripples(const Pool& pool, const Unrest& unrest) {
    return !pool.touches_body && pool.touches_wall && !(unrest.is_inverted && unrest.is_heated) &&
           unrest.highest_head - unrest.lowest_head < highest_ripple &&
           unrest.top_squared_speed < fastest_ripple * fastest_ripple;
}

bool creeps(const Pool& pool, const Unrest& unrest) {
    if (pool.touches_body) return false;
    const bool is_shallow = !pool.has_bulk && unrest.submerged_links <
                                                  static_cast<float>(pool.full_blocks) * links_per_shallow_node;
    if (unrest.is_inverted && !is_shallow) return false;
    const float leeway = is_shallow ? shallow_leeway : 1;
    return unrest.mean_speed(pool) < leeway * stuck_speed &&
           std::sqrt(unrest.top_squared_speed) < leeway * fastest_creep;
}

}  // namespace

void find_pools(Network& network) {
    DisjointSets sets(network.nodes.size());
    for (const Link& link : network.links)
        if (link.second != none) sets.unite(link.first, link.second);
    network.pools.clear();
    for (int index = 0; index < std::ssize(network.nodes); ++index) {
        Node& node = network.nodes[index];
        const int root = sets.find(index);
        node.pool = root == index ? static_cast<int>(network.pools.size()) : network.nodes[root].pool;
        Pool& pool = root == index ? network.pools.emplace_back() : network.pools[node.pool];
        pool.atoms += node.blocks() * std::popcount(node.liquid);
        pool.full_blocks += node.is_full ? node.blocks() : 0;
        pool.has_bulk = pool.has_bulk || node.is_wide;
        pool.has_current = pool.has_current || node.has_current;
        pool.touches_body = pool.touches_body || node.touches_body;
        pool.is_hanging = pool.is_hanging || node.hanging != 0;
        pool.touches_wall = pool.touches_wall || node.walls != decltype(node.walls){};
    }
    for (const Link& link : network.links)
        if (network.pockets[link.air].is_open && link.has_pressure && !link.is_submerged)
            network.pools[network.nodes[link.first].pool].meets_sky = true;
}

/// Sweeps over the links each way in turn. Those of a maze may be left with no way but up.
void find_exits(Network& network, std::int64_t tick) {
    constexpr int most_sweeps = 6;
    // What comes out in a pocket changes its size, and at a hole it is a leak. The open top is worth a long way
    // round.
    constexpr int way_round_leaks = 30;
    if (std::ranges::none_of(network.pools, &Pool::flows)) return;
    std::vector<int> distances(network.nodes.size(), INT32_MAX / 2);
    bool changed = false;
    const auto offer = [&](int node, Side side, int distance) {
        if (distance >= distances[node]) return;
        distances[node] = distance;
        network.nodes[node].exit = side;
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

void judge_pools(Network& network, std::int64_t tick) {
    const bool is_lull = tick % ticks_between_lulls >= ticks_between_lulls - ticks_of_lull;
    const std::vector<Unrest> unrest = unrest_of_pools(network);
    for (std::size_t index = 0; index < unrest.size(); ++index) {
        Pool& pool = network.pools[index];
        pool.flows = flows(pool, unrest[index]) && !(is_lull && only_ripples(pool, unrest[index]));
        pool.creeps = creeps(pool, unrest[index]);
    }

    for (Node& node : network.nodes) {
        const Field& flow = node.flow;
        const float squared = dot(flow.middle, flow.middle) + block_size * dot(flow.stretch, flow.stretch);
        const float slowest = unrest[node.pool].is_inverted ? slowest_convection : slowest_flow;
        node.moves = network.pools[node.pool].flows &&
                     (squared > slowest * slowest || node.holes > 0 || node.touches_body);
    }
}

}  // namespace scree::flow
