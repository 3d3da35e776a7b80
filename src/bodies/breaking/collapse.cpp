#include "bodies/breaking/collapse.hpp"

#include <algorithm>
#include <memory>

#include "bodies/editing/making.hpp"
#include "bodies/tuning.hpp"
#include "scree/base/disjoint_sets.hpp"
#include "scree/world/chunk_map.hpp"

namespace scree {
namespace {

using namespace tuning::collapse;

/// How many of a piece's first cells probe straight down for support.
constexpr std::size_t downward_probes = 16;

/// The pieces of terrain that `BodyState::cuts` have freed, and the footings to check again.
struct CutResult {
    std::vector<std::vector<Point>> free_pieces;
    /// The cells under pieces that stand on grains which have not settled, such as a blast's debris.
    std::vector<Point> doubtful_footings;
};

/// A sparse map from cells to labels. A cell's label is 0 until it is set.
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

    CutResult run() {
        find_structures();
        std::vector<int> main_piece(nodes_.size());
        for (int node = 1; node < std::ssize(nodes_); ++node) {
            int& best = main_piece[structures_.find(node)];
            if (std::pair(nodes_[node].held, nodes_[node].cells.size()) >
                std::pair(nodes_[best].held, nodes_[best].cells.size()))
                best = node;
        }
        for (int node = 1; node < std::ssize(nodes_); ++node)
            if (!nodes_[node].held && !nodes_[node].cells.empty() && main_piece[structures_.find(node)] != node)
                result_.free_pieces.push_back(std::move(nodes_[node].cells));
        return std::move(result_);
    }

private:
    struct Node {
        bool held = false;
        std::vector<Point> cells;
    };

    /// Labels the cuts and the pieces of terrain beside them, and joins those that touch with union-find. Each
    /// resulting set was one structure before it was cut.
    void find_structures() {
        for (const Point footing : world_.rigid.footings)
            if (!is_structure(footing)) labels_[footing] = add_node(true);
        for (const Point cut : world_.rigid.cuts)
            if (!is_structure(cut) && labels_[cut] == 0) labels_[cut] = add_node(is_held(cut));
        for (const Point cut : world_.rigid.cuts) {
            if (is_structure(cut)) continue;
            for (const Point offset : eight_neighbors) {
                const Point cell = cut + offset;
                if (is_structure(cell) && labels_[cell] == 0) explore(cell);
                if (labels_[cell] != 0) structures_.unite(labels_[cut], labels_[cell]);
            }
        }
    }

    /// Rubble only lies where it landed, and holds nothing together. Otherwise one crumb in a crack could hold
    /// a tower.
    bool is_structure(Point cell) const {
        return world_.matter.is_terrain(cell) &&
               grid_.chunk(chunk_of(cell)).cells.at(heading_plane, within_chunk(cell)) != landed_as_rubble;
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
            result_.doubtful_footings.push_back(cell + below);
        return true;
    }

    /// Returns the lowest cell of the terrain that runs straight down from `cell`. For speed, it looks up each
    /// chunk once.
    Point foot_of(Point cell) const {
        const MaterialSet& solids = world_.materials->bands().solids;
        while (true) {
            const Chunk& chunk = grid_.chunk(chunk_of(cell + below));
            for (Point next = within_chunk(cell + below); next.y < chunk_size; ++next.y, ++cell.y)
                if (!solids.contains(chunk.cells.material(next)) || has_bit(chunk.owned[next.y], next.x) ||
                    chunk.cells.at(heading_plane, next) == landed_as_rubble)
                    return cell;
        }
    }

    int add_node(bool held) {
        nodes_.push_back({held});
        return structures_.add();
    }

    /// Labels the piece of terrain that contains `start`, and stops as soon as something holds it. Unlike
    /// `flood_fill` it goes depth first and downward, which meets the ground after a few cells and not after
    /// thousands.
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
                if (!is_structure(cell + offset)) continue;
                int& other = labels_[cell + offset];
                // Another label means a piece whose search stopped early, which happens only if that piece is
                // held.
                if (other != 0 && other != label) piece.held = true;
                if (other == 0) pending.push_back(cell + offset);
                if (other == 0) other = label;
            }
            // Most pieces stand directly on their support, which a probe straight down finds without a search.
            if (!piece.held && piece.cells.size() <= downward_probes) piece.held = bears_piece(foot_of(cell));
        }
    }

    const BodyAccess& world_;
    const Grid& grid_;
    Labels labels_;
    std::vector<Node> nodes_{1};
    DisjointSets structures_{1};
    CutResult result_;
};

/// Whether a cell has melted, and the melt has nowhere to go. Such a solid was the contents of a vessel, like
/// the charge in a crucible, and not a part of its structure.
bool holds_trapped_melt(const Matter& matter, Point cell) {
    const Atom atom = matter.grid.get(cell);
    const Material& material = (*matter.materials)[atom.material];
    if (material.behavior != Behavior::Liquid || !material.when_cold) return false;
    // Other liquid may have flowed in. A melt either remembers its solid, or is still at its melting point.
    if (atom.extras.melted_from == empty_id &&
        std::abs(atom.heat - material.when_cold->at) > fresh_melt_degrees * heat_per_degree)
        return false;
    return std::ranges::none_of(std::array<Point, 3>{{{-1, 0}, {1, 0}, below}}, [&](Point way) {
        return matter.materials->bands().is_airy(matter.grid.material(cell + way));
    });
}

}  // namespace

void free_cut_terrain(BodyAccess& world) {
    const CutResult result = Collapse(world).run();
    StructureState& structures = world.rigid.structures;
    const Rect bounds = world.grid.bounds();
    for (const Point cut : world.rigid.cuts) {
        if (!bounds.contains(cut)) continue;
        structures.note_loss(cut);
        // The terrain beside a cut may lie in the next block.
        for (const Point way : four_neighbors)
            if (bounds.contains(cut + way) && world.matter.is_terrain(cut + way))
                structures.mark_due(cut + way);
    }
    for (const Point cut : world.rigid.cuts)
        if (holds_trapped_melt(world.matter, cut))
            structures.forget_losses(Rect::sized(cut, {1, 1}).grown(reach_of_melt));
    for (const std::vector<Point>& piece : result.free_pieces) {
        for (const Point cell : piece) structures.note_loss(cell);
        // A piece that is burning all over is about to vanish anyway, so it does not become a body.
        const bool ablaze = std::ranges::all_of(
            piece, [&](Point cell) { return world.grid.get(cell).mode() == Mode::Burning; });
        if (!ablaze) break_off(world, piece, {});
    }
    world.rigid.cuts = world.rigid.footings = result.doubtful_footings;
}

}  // namespace scree
