#pragma once

#include "sim/flow/blocks.hpp"
#include "sim/flow/tuning.hpp"

namespace scree::flow {

/// A velocity that varies evenly across a block.
struct Field {
    Vec2 middle;   ///< at the node's centroid
    Vec2 stretch;  ///< how x changes for each cell to the right, and y for each cell down
    Vec2 shear;    ///< how x changes for each cell down, and y for each cell to the right
};

/// A connected piece of a block's open cells that has something wet in it. A thin wall cuts a block into two
/// nodes and a narrow pipe has its own, so no wall is ever ignored.
struct Node {
    Point corner;  ///< of its block
    BlockMask open = 0;
    BlockMask wet = 0;
    BlockMask liquid = 0;
    BlockMask hanging = 0;                ///< liquid with nothing under it
    std::array<std::uint8_t, 4> walls{};  ///< by side, the wet cells that touch one

    Vec2 centroid;  ///< of the open cells
    Vec2 extent;
    bool is_box = true;
    bool is_wide = false;                ///< four blocks of the bulk, each as the masks say
    MaterialId plain_liquid = empty_id;  ///< if it has no other
    /// More than half wet, so that it has a pressure. The others are at the surface, or are films or spray.
    bool is_full = false;
    bool is_supported = false;  ///< by a wall, or by a full node

    bool is_covered = false;  ///< by a full node
    bool is_heated = false;   ///< warmer or colder than the air
    bool is_skin = false;     ///< thin, but against a full node
    bool has_current = false;
    bool touches_body = false;
    bool moves = false;

    float fill = 0;
    float level = 0;  ///< the height of its surface, if all that is wet lay at its bottom
    float bottom = 0;
    float holes = 0;
    float crowding = 0;  ///< atoms that wait for space in it
    AirId air = sky;

    float density = 0;
    float liquid_density = 0;
    float viscosity = 0;
    float drag = 0;  ///< of the walls, as a share of its speed in a tick

    Vec2 velocity;
    Vec2 wall_velocity;
    /// By side, for the liquid in the nearer half: its atoms, and the sum of their speeds along that axis.
    std::array<float, 4> atoms{};
    std::array<float, 4> momentum{};

    int pool = none;

    Field flow;    ///< after the solve
    Field change;  ///< what that has added

    int size() const { return is_wide ? wide_size : block_size; }
    int blocks() const { return is_wide ? 4 : 1; }
    float volume_of(BlockMask cells) const { return static_cast<float>(blocks() * std::popcount(cells)); }
    void for_each_block(auto visit) const {
        for (int block = 0; block < blocks(); ++block)
            visit(corner + Point{block & 1, block >> 1} * block_size);
    }

    /// The share of its width by which a link can feed it.
    float openness(Side side, float aperture) const {
        return is_full && is_box ? aperture / (aperture + static_cast<float>(walls[side])) : 1;
    }
};

/// An opening from a node to another, or to the air. If just one of two nodes is full, it is the first.
/// Velocities and accelerations count away from the first.
struct Link {
    int first = none;
    int second = none;
    Side side = up;
    bool has_pressure = false;  ///< the first is full
    bool is_submerged = false;  ///< both are
    bool has_twin = false;      ///< the next link shares a side of a wide node with it
    AirId air = sky;            ///< at the far end, unless that is full
    float aperture = 0;
    float height = 0;  ///< of the opening's middle

    float length = 1;
    float before = 0;
    float acceleration = 0;  ///< by gravity, and after the solve by pressure too
    float lightness = 0;     ///< its acceleration for each unit of pressure across it
    float kept = 1;          ///< the share of its speed that drag leaves

    float after() const { return (before + acceleration) * kept; }
};

/// The links on one side of a node, summed. Velocities count along the axis.
struct Face {
    float aperture = 0;
    float before = 0;
    float after = 0;
    int full_neighbor = none;
};

using Faces = std::array<Face, 4>;

/// Nodes that are linked.
struct Pool {
    int atoms = 0;
    int full_blocks = 0;
    bool has_bulk = false;
    bool has_current = false;
    bool is_thick = false;
    bool is_hanging = false;
    bool touches_wall = false;
    bool meets_sky = false;
    bool touches_body = false;  ///< one that is awake
    bool is_becalmed = false;  ///< a lull stopped its ripples, and what is left of them must not start it again
    bool flows = false;
    bool creeps = false;  ///< so slowly that it is levelled even if it flows
};

/// The nodes of a wet tile, and the links that start at them. A thread can work on all but the outward links.
struct Tract {
    int first_node = 0;
    int end_node = 0;
    std::size_t first_link = 0;
    std::vector<Link> found;  ///< before they have their place in the network
    std::vector<const Link*> outward;

    bool has(int node) const { return node >= first_node && node < end_node; }
};

/// A tick's liquid, as nodes and the links between them.
struct Network {
    /// For a wet tile, where the nodes of each block start.
    using Starts = std::array<int, blocks_across * blocks_across + 1>;

    std::vector<Pocket> pockets;
    std::vector<Node> nodes;
    std::vector<Starts> starts;
    std::vector<Link> links;
    std::vector<Tract> tracts;
    // By node.
    std::vector<int> unknowns;  ///< in the solve; only full nodes have one
    std::vector<Faces> faces;
    std::vector<Side> exits;  ///< the shortest way to a surface
    std::vector<int> bulks;   ///< names the piece of bulk that it is in, or beside

    std::vector<Pool> pools;
    /// A piece is a part of a pool that is linked within one tract. Sums over a pool are made piece by piece.
    std::vector<int> piece_of;
    std::vector<int> pool_of_piece;

    std::span<Link> links_of(const Tract& tract) {
        return std::span(links).subspan(tract.first_link, tract.found.size());
    }
    std::span<Node> nodes_of(const Tract& tract) {
        return std::span(nodes).subspan(tract.first_node, tract.end_node - tract.first_node);
    }
    void for_each_tract(Workers& workers, auto job) {
        workers.for_each(tracts.size(), tiles_worth_sharing,
                         [&](std::size_t index) { job(tracts[index], index); });
    }
    void for_each_node(Workers& workers, auto visit) {
        for_each_tract(workers, [&](const Tract& tract, std::size_t) {
            for (int index = tract.first_node; index < tract.end_node; ++index) visit(nodes[index], index);
        });
    }
    void for_each_link(Workers& workers, auto visit) {
        for_each_tract(workers,
                       [&](const Tract& tract, std::size_t) { std::ranges::for_each(links_of(tract), visit); });
    }
    void for_each_outward_link(auto visit) const {
        for (const Tract& tract : tracts)
            for (const Link* link : tract.outward) visit(*link);
    }

    std::span<Node> nodes_of(const Tile& tile) {
        const Starts& own = starts[tile.index];
        return std::span(nodes).subspan(own.front(), own.back() - own.front());
    }

    std::span<const Node> nodes_of(const Tile& tile) const {
        const Starts& own = starts[tile.index];
        return std::span(nodes).subspan(own.front(), own.back() - own.front());
    }

    /// The indices of the nodes of the block that has a cell, from the first to before the second.
    std::pair<int, int> nodes_around(const Tile& tile, Point cell) const {
        if (!tile.is_wet) return {};
        const Point local = within_chunk(cell);
        const bool is_wide = has_bit(tile.bulk[local.y], local.x);
        const int block = block_in_tile(is_wide ? Point{local.x & -wide_size, local.y & -wide_size} : local);
        return {starts[tile.index][block], starts[tile.index][block + 1]};
    }

    int node_at(const Tile& tile, Point cell) const {
        for (auto [index, end] = nodes_around(tile, cell); index < end; ++index)
            if (has_bit(nodes[index].open, index_in_block(cell))) return index;
        return none;
    }

    std::size_t index_of(const Node& node) const { return &node - nodes.data(); }
    int bulk_of(const Node& node) const { return bulks[index_of(node)]; }
    bool is_full(int node) const { return node != none && nodes[node].is_full; }
};

// The steps that build it and work on it, in order. Each has a file.

void find_nodes(const World& world, const Tiles& tiles, Network& network, Workers& workers);
void find_links(const Tiles& tiles, Network& network, Workers& workers);
void find_pools(Network& network, Workers& workers);
/// Gives each link its velocity, and all that acts on it but pressure.
void apply_forces(Network& network, Workers& workers);
void find_exits(Network& network, std::int64_t tick);
/// Works out each node's flow, once the pressure has been applied.
void find_fields(Network& network, Workers& workers);
/// Decides which pools flow, and which of their nodes move.
void judge_pools(Network& network, std::int64_t tick, Workers& workers);

}  // namespace scree::flow
