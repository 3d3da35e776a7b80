#include "bodies/breaking/collapse.hpp"

#include <algorithm>
#include <memory>
#include <numeric>

#include "bodies/tuning.hpp"
#include "scree/base/disjoint_sets.hpp"
#include "scree/world/chunk_map.hpp"

namespace scree {
namespace {

using namespace tuning::collapse;

/// How many of a piece's first cells look straight down for support.
constexpr std::size_t plumb_lines = 16;

/// A number for each cell, 0 until it is set.
class Labels {
public:
    int& operator[](Point cell) {
        const Point local = within_chunk(cell);
        return chunks_.around(cell)[local.y * chunk_size + local.x];
    }

private:
    ChunkMap<std::array<int, chunk_area>> chunks_;
};

class Collapse {
public:
    explicit Collapse(const BodyAccess& world) : world_(world), grid_(world.grid) {}

    Aftermath run() {
        find_structures();
        std::vector<int> mainstay(nodes_.size());
        for (int node = 1; node < std::ssize(nodes_); ++node) {
            int& best = mainstay[structures_.find(node)];
            if (std::pair(nodes_[node].held, nodes_[node].cells.size()) >
                std::pair(nodes_[best].held, nodes_[best].cells.size()))
                best = node;
        }
        for (int node = 1; node < std::ssize(nodes_); ++node)
            if (!nodes_[node].held && !nodes_[node].cells.empty() && mainstay[structures_.find(node)] != node)
                aftermath_.free_pieces.push_back(std::move(nodes_[node].cells));
        return std::move(aftermath_);
    }

private:
    struct Node {
        bool held = false;
        std::vector<Point> cells;
    };

    /// Pieces and cuts that touch were one structure before.
    void find_structures() {
        for (const Point footing : world_.rigid.footings)
            if (!world_.matter.is_terrain(footing)) labels_[footing] = add_node(true);
        for (const Point cut : world_.rigid.cuts)
            if (!world_.matter.is_terrain(cut) && labels_[cut] == 0) labels_[cut] = add_node(is_held(cut));
        for (const Point cut : world_.rigid.cuts) {
            if (world_.matter.is_terrain(cut)) continue;
            for (const Point offset : eight_neighbors) {
                const Point cell = cut + offset;
                if (world_.matter.is_terrain(cell) && labels_[cell] == 0) explore(cell);
                if (labels_[cell] != 0) structures_.unite(labels_[cut], labels_[cell]);
            }
        }
    }

    bool is_held(Point cell) const {
        const MaterialTable& materials = *world_.materials;
        return world_.matter.stands_on_grains(cell) || std::ranges::any_of(four_neighbors, [&](Point offset) {
                   return !grid_.bounds().contains(cell + offset) ||
                          (materials[grid_.material(cell + offset)].indestructible &&
                           !grid_.is_owned(cell + offset));
               });
    }

    bool bears_piece(Point cell) {
        if (!is_held(cell)) return false;
        const Rect bed = Rect::sized(cell + below, {1, 1}).grown(reach_of_bed).clipped_to(grid_.bounds());
        if (world_.matter.stands_on_grains(cell) && grid_.is_disturbed(bed))
            aftermath_.doubtful_footings.push_back(cell + below);
        return true;
    }

    /// The lowest cell of the terrain that runs straight down from this one. For speed, each chunk is found
    /// once.
    Point foot_of(Point cell) const {
        const MaterialSet& solids = world_.materials->bands().solids;
        while (true) {
            const Chunk& chunk = grid_.chunk(chunk_of(cell + below));
            for (Point next = within_chunk(cell + below); next.y < chunk_size; ++next.y, ++cell.y)
                if (!solids.contains(chunk.cells.material(next)) || has_bit(chunk.owned[next.y], next.x))
                    return cell;
        }
    }

    int add_node(bool held) {
        nodes_.push_back({held});
        return structures_.add();
    }

    /// Finds the piece that has a cell, until something is found to hold it. Unlike `flood_fill` it goes depth
    /// first and downward, which meets the ground after a few cells and not after thousands.
    void explore(Point start) {
        constexpr std::array<Point, 8> downward_last{
            {{-1, -1}, {1, -1}, {0, -1}, {-1, 0}, {1, 0}, {-1, 1}, {1, 1}, {0, 1}}};
        const int label = add_node(false);
        Node& piece = nodes_.back();
        labels_[start] = label;
        for (std::vector<Point> pending{start}; !pending.empty() && !piece.held;) {
            const Point cell = pending.back();
            pending.pop_back();
            piece.cells.push_back(cell);
            piece.held = bears_piece(cell) || piece.cells.size() > largest_piece;
            for (const Point offset : downward_last) {
                if (!world_.matter.is_terrain(cell + offset)) continue;
                int& other = labels_[cell + offset];
                // Only a held piece is left with cells that another can run into.
                if (other != 0 && other != label) piece.held = true;
                if (other == 0) pending.push_back(cell + offset);
                if (other == 0) other = label;
            }
            // Most pieces stand right on what holds them, which is seen without a search.
            if (!piece.held && piece.cells.size() <= plumb_lines) piece.held = bears_piece(foot_of(cell));
        }
    }

    const BodyAccess& world_;
    const Grid& grid_;
    Labels labels_;
    std::vector<Node> nodes_{1};
    DisjointSets structures_{1};
    Aftermath aftermath_;
};

}  // namespace

Aftermath find_aftermath(const BodyAccess& world) {
    return Collapse(world).run();
}

}  // namespace scree
