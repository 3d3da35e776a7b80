#include "sim/flow/network.hpp"
#include "sim/flow/tuning.hpp"
#include "sim/push_in_place.hpp"

namespace scree::flow {

namespace {

class Linker {
public:
    Linker(const Tile& tile, Network& network, std::vector<Link>& links)
        : tile_(tile), network_(network), links_(links) {}

    void link(int index) {
        const Node& node = network_.nodes[index];
        if (node.is_wide) {
            for (const Side side : sides)
                if (node.walls[side] == 0) link_wide_side(index, side);
            return;
        }
        bool meets_air = false;
        for (const Side side : sides) meets_air = link_side(index, side) || meets_air;
        if (!node.is_full) return;
        // Liquid leaves the top of the world as it would a surface, but cannot pass it.
        const bool leaves_top = node.corner.y == 0 && (node.wet & edges[up]) != 0 && node.momentum[up] >= 0;
        if (leaves_top ||
            (node.wet != node.open && !meets_air && (!is_rushing(node) || (node.wet & edges[up]) == 0)))
            links_.push_back({.first = index,
                              .side = up,
                              .has_pressure = true,
                              .air = leaves_top ? sky : node.air,
                              .aperture = node.extent.x});
    }

private:
    void note_neighbor(int index, Side side, const Node& neighbor) {
        Node& node = network_.nodes[index];
        if (side == up && node.is_full && neighbor.is_full) node.is_covered = true;
        if (side == down && neighbor.is_full) node.is_supported = true;
    }

    /// Across it is another wide node, or two whole blocks.
    void link_wide_side(int index, Side side) {
        const Point next =
            network_.nodes[index].corner + four_neighbors[side] * (sign_of(side) > 0 ? wide_size : 1);
        const Tile& there = chunk_of(next) == tile_.position ? tile_ : *tile_.beside[side];
        const int first = network_.nodes_around(there, next).first;
        const auto add_to = [&](int second, float aperture, bool has_twin) {
            push_in_place(links_, {.first = index,
                                   .second = second,
                                   .side = side,
                                   .has_pressure = true,
                                   .is_submerged = true,
                                   .has_twin = has_twin,
                                   .aperture = aperture});
        };
        note_neighbor(index, side, network_.nodes[first]);
        if (network_.nodes[first].is_wide) {
            if (sign_of(side) > 0) add_to(first, wide_size, false);
            return;
        }
        const Point second = next + (is_vertical(side) ? Point{block_size, 0} : Point{0, block_size});
        add_to(first, block_size, true);
        add_to(network_.nodes_around(there, second).first, block_size, false);
    }

    /// Returns whether the side leads to anything but full nodes.
    bool link_side(int index, Side side) {
        const Node& node = network_.nodes[index];
        if ((node.open & edges[side]) == 0) return false;
        const Point next = node.corner + four_neighbors[side] * block_size;
        const Tile& there = chunk_of(next) == tile_.position ? tile_ : *tile_.beside[side];
        bool meets_air = false;
        BlockMask unlinked = node.open & edges[side];
        const BlockMask reached = node.wet | (opens_toward(node, side) ? edges[side] : 0);
        for (auto [other, end] = network_.nodes_around(there, next); other < end; ++other) {
            const Node& neighbor = network_.nodes[other];
            if (neighbor.is_wide) {
                note_neighbor(index, side, neighbor);
                return false;
            }
            const BlockMask lanes = node.open & facing(side, neighbor.open);
            unlinked &= ~lanes;
            const BlockMask used = usable(
                side, lanes,
                reached | facing(side, neighbor.wet) | (opens_toward(neighbor, opposite(side)) ? lanes : 0),
                node.is_full || neighbor.is_full);
            if (used == 0) continue;
            note_neighbor(index, side, neighbor);
            meets_air = meets_air || !neighbor.is_full;
            if (node.is_full != neighbor.is_full ? node.is_full : sign_of(side) > 0)
                add(index, other, side, used, neighbor.air);
        }
        if (unlinked == 0 || (!node.is_full && is_vertical(side))) return meets_air;

        const BlockMask used = usable(side, unlinked & ~facing(side, block_of(there.wall, within_chunk(next))),
                                      reached, node.is_full);
        if (used == 0) return meets_air;
        const Point beyond = node.corner + place_in_block(lowest_bit(used)) + four_neighbors[side];
        add(index, none, side, used, there.air_at(within_chunk(beyond)));
        return true;
    }

    /// Whether it links through dry cells too. It must at an upright surface, and in a rush, where ragged
    /// openings would pass for liquid that swells and shrinks.
    static bool opens_toward(const Node& node, Side side) {
        const bool is_upright =
            (node.open & ~node.wet & edges[side]) == edges[side] && (node.wet & edges[up]) != 0;
        return node.is_full && (is_upright || is_rushing(node));
    }

    static bool is_rushing(const Node& node) {
        return node.is_box && dot(node.velocity, node.velocity) > slowest_rush * slowest_rush;
    }

    /// Sideways, liquid passes only where it is. A surface rises through all of its block's width.
    static BlockMask usable(Side side, BlockMask lanes, BlockMask wet, bool has_pressure) {
        return is_vertical(side) && has_pressure ? lanes : lanes & wet;
    }

    void add(int first, int second, Side side, BlockMask lanes, AirId air) {
        const int rows = place_in_block(lowest_bit(lanes)).y + place_in_block(highest_bit(lanes)).y + 1;
        const float height = static_cast<float>(network_.nodes[first].corner.y) + static_cast<float>(rows) / 2;
        push_in_place(links_, {.first = first,
                               .second = second,
                               .side = side,
                               .has_pressure = network_.is_full(first),
                               .is_submerged = network_.is_full(second),
                               .air = air,
                               .aperture = count_of(lanes),
                               .height = height});
    }

    const Tile& tile_;
    Network& network_;
    std::vector<Link>& links_;
};

}  // namespace

void find_links(const Tiles& tiles, Network& network, Workers& workers) {
    const std::span wet = tiles.wet();
    network.tracts.resize(wet.size());
    network.for_each_tract(workers, [&](Tract& tract, std::size_t index) {
        tract.first_node = network.starts[index].front();
        tract.end_node = network.starts[index].back();
        tract.found.clear();
        Linker linker(*wet[index], network, tract.found);
        for (int node = tract.first_node; node < tract.end_node; ++node) linker.link(node);
    });
    std::size_t count = 0;
    for (Tract& tract : network.tracts) tract.first_link = std::exchange(count, count + tract.found.size());
    network.links.resize(count);
    network.for_each_tract(workers, [&](Tract& tract, std::size_t) {
        std::ranges::copy(tract.found, network.links.data() + tract.first_link);
        tract.outward.clear();
        for (const Link& link : network.links_of(tract))
            if (link.second != none && !tract.has(link.second)) tract.outward.push_back(&link);
    });
}

}  // namespace scree::flow
