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

    void add(const Unrest& part) {
        note_head(part.lowest_head);
        note_head(part.highest_head);
        heads += part.heads;
        squared_heads += part.squared_heads;
        squared_speeds += part.squared_speeds;
        top_squared_speed = std::max(top_squared_speed, part.top_squared_speed);
        submerged_links += part.submerged_links;
        is_inverted = is_inverted || part.is_inverted;
        is_heated = is_heated || part.is_heated;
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
    float of(int node) const {
        float head = 0;
        for (; steps_[node].toward != node; node = steps_[node].toward) head += steps_[node].head;
        return head;
    }

    /// Shortens the way from a node to its root.
    void shorten(int node) { steps_[node] = climb(node); }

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

Heads find_heads(Network& network, Workers& workers) {
    Heads heads(network.nodes.size());
    const auto join = [&](const Link& link) {
        if (link.is_submerged) heads.join(link.first, link.second, head_across(link));
    };
    network.for_each_tract(workers, [&](const Tract& tract, std::size_t) {
        for (const Link& link : network.links_of(tract))
            if (tract.has(link.second)) join(link);
        for (int node = tract.first_node; node < tract.end_node; ++node) heads.shorten(node);
    });
    network.for_each_outward_link(join);
    return heads;
}

void note_link(Unrest& unrest, const Link& link, const Network& network, const Heads& heads) {
    if (!link.is_submerged) {
        if (link.has_pressure) unrest.note_head(heads.of(link.first) + head_across(link));
        return;
    }
    ++unrest.submerged_links;
    if (link.side != down) return;
    const float beneath = network.nodes[link.second].liquid_density;
    if (beneath > 0 && network.nodes[link.first].liquid_density > beneath * (1 + least_inversion))
        unrest.is_inverted = true;
}

void note_node(Unrest& unrest, const Node& node, float head) {
    unrest.note_head(head);
    unrest.is_heated = unrest.is_heated || node.is_heated;
    const float weight = node.is_full ? static_cast<float>(node.blocks()) : 0;
    unrest.heads += weight * head;
    unrest.squared_heads += weight * head * head;
    if (!node.is_full && !node.has_current) return;
    const float squared = dot(node.flow.middle, node.flow.middle);
    unrest.squared_speeds += squared * node.volume_of(node.liquid);
    unrest.top_squared_speed = std::max(unrest.top_squared_speed, squared);
}

std::vector<Unrest> unrest_of_pools(Network& network, Workers& workers) {
    const Heads heads = find_heads(network, workers);
    std::vector<Unrest> pieces(network.pool_of_piece.size());
    network.for_each_tract(workers, [&](const Tract& tract, std::size_t) {
        for (const Link& link : network.links_of(tract))
            note_link(pieces[network.piece_of[link.first]], link, network, heads);
        for (int node = tract.first_node; node < tract.end_node; ++node)
            note_node(pieces[network.piece_of[node]], network.nodes[node], heads.of(node));
    });
    std::vector<Unrest> unrest(network.pools.size());
    for (std::size_t piece = 0; piece < pieces.size(); ++piece)
        unrest[network.pool_of_piece[piece]].add(pieces[piece]);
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

void judge_pools(Network& network, std::int64_t tick, Workers& workers) {
    const bool is_lull = tick % ticks_between_lulls >= ticks_between_lulls - ticks_of_lull;
    const std::vector<Unrest> unrest = unrest_of_pools(network, workers);
    for (std::size_t index = 0; index < unrest.size(); ++index) {
        Pool& pool = network.pools[index];
        const bool would_flow = flows(pool, unrest[index]);
        pool.is_becalmed = (is_lull || pool.is_becalmed) && would_flow && only_ripples(pool, unrest[index]);
        pool.flows = would_flow && !pool.is_becalmed;
        pool.creeps = creeps(pool, unrest[index]);
    }

    network.for_each_node(workers, [&](Node& node, int) {
        const Field& flow = node.flow;
        const float squared = dot(flow.middle, flow.middle) + block_size * dot(flow.stretch, flow.stretch);
        const float slowest = unrest[node.pool].is_inverted ? slowest_convection : slowest_flow;
        node.moves = network.pools[node.pool].flows &&
                     (squared > slowest * slowest || node.holes > 0 || node.touches_body);
    });
}

}  // namespace scree::flow
