#include "scree/base/disjoint_sets.hpp"
#include "sim/flow/network.hpp"

namespace scree::flow {

namespace {

Pool pool_of(const Node& node) {
    return {.atoms = node.blocks() * std::popcount(node.liquid),
            .full_blocks = node.is_full ? node.blocks() : 0,
            .has_bulk = node.is_wide,
            .has_current = node.has_current,
            .is_thick = node.viscosity > 0,
            .is_hanging = node.hanging != 0,
            .touches_wall = std::bit_cast<std::uint32_t>(node.walls) != 0,
            .touches_body = node.touches_body};
}

void merge(Pool& whole, const Pool& part) {
    whole.atoms += part.atoms;
    whole.full_blocks += part.full_blocks;
    for (const auto trait : {&Pool::has_bulk, &Pool::has_current, &Pool::is_thick, &Pool::is_hanging,
                             &Pool::touches_wall, &Pool::meets_sky, &Pool::touches_body})
        whole.*trait |= part.*trait;
}

/// The pools that a tract would have by itself. Its nodes are given their numbers among those.
std::vector<Pool> find_pieces(Network& network, const Tract& tract) {
    const std::span nodes = network.nodes_of(tract);
    DisjointSets sets(nodes.size());
    for (const Link& link : network.links_of(tract))
        if (tract.has(link.second)) sets.unite(link.first - tract.first_node, link.second - tract.first_node);
    std::vector<Pool> pieces;
    for (int index = 0; Node & node : nodes) {
        const int root = sets.find(index);
        node.pool = root == index++ ? static_cast<int>(pieces.size()) : nodes[root].pool;
        merge(node.pool == std::ssize(pieces) ? pieces.emplace_back() : pieces[node.pool], pool_of(node));
    }
    for (const Link& link : network.links_of(tract))
        if (link.has_pressure && !link.is_submerged && network.pockets[link.air].is_open)
            pieces[network.nodes[link.first].pool].meets_sky = true;
    return pieces;
}

}  // namespace

void find_pools(Network& network, Workers& workers) {
    std::vector<std::vector<Pool>> found(network.tracts.size());
    network.for_each_tract(
        workers, [&](const Tract& tract, std::size_t index) { found[index] = find_pieces(network, tract); });
    std::vector<Pool> pieces;
    std::vector<int> first_pieces;
    first_pieces.reserve(found.size());
    for (const std::vector<Pool>& own : found) {
        first_pieces.push_back(static_cast<int>(pieces.size()));
        append(pieces, own);
    }
    network.piece_of.resize(network.nodes.size());
    network.for_each_tract(workers, [&](const Tract& tract, std::size_t index) {
        for (int node = tract.first_node; node < tract.end_node; ++node)
            network.piece_of[node] = first_pieces[index] + network.nodes[node].pool;
    });

    DisjointSets sets(pieces.size());
    network.for_each_outward_link(
        [&](const Link& link) { sets.unite(network.piece_of[link.first], network.piece_of[link.second]); });
    std::vector<int>& pools = network.pool_of_piece;
    pools.resize(pieces.size());
    network.pools.clear();
    for (int piece = 0; piece < std::ssize(pieces); ++piece) {
        const int root = sets.find(piece);
        pools[piece] = root == piece ? static_cast<int>(network.pools.size()) : pools[root];
        merge(root == piece ? network.pools.emplace_back() : network.pools[pools[piece]], pieces[piece]);
    }
    network.for_each_node(workers, [&](Node& node, int index) { node.pool = pools[network.piece_of[index]]; });
}

}  // namespace scree::flow
