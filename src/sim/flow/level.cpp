#include "sim/flow/level.hpp"
#include <map>
#include <ranges>
#include "sim/flow/tuning.hpp"
#include "sim/fluid/spans.hpp"

namespace scree::flow {

namespace {

/// Calm liquid of one material that is joined by its sides.
struct Layer {
    MaterialId material = empty_id;
    std::vector<Span> spans;
};

/// Where a layer meets one space of air, or one layer of a lighter liquid. At rest all of that is level,
/// whatever else presses on the two.
struct Surface {
    struct Place {
        Point cell;
        int rank = 0;  ///< its depth, and then chance
    };

    static constexpr int ranks_per_cell = 1 << 12;

    std::vector<Place> givers;
    std::vector<Place> takers;
    std::vector<std::pair<Point, int>> shores;  ///< takers on a floor, each with the way on from the layer
};

/// Whether air is too hemmed in to get past a hanging atom.
bool is_in_neck(const Grid& grid, const Bands& bands, Point cell) {
    const auto is_open = [&](int step) {
        return !bands.is_fixed(grid.material(cell + Point{step, 1})) &&
               !bands.is_fixed(grid.material(cell + Point{step, 0}));
    };
    int width = 1;
    for (const int way : {-1, 1})
        for (int step = way; width < narrowest_neck && is_open(step); step += way) ++width;
    return width < narrowest_neck;
}

class Leveller {
public:
    Leveller(World& world, Tiles& tiles, const Network& network, std::vector<MaskSquare> calm)
        : grid_(world.grid),
          seals_(world.seals),
          materials_(*world.materials),
          bands_(materials_.bands()),
          tiles_(tiles),
          network_(network),
          dice_(world.dice().at({}, Purpose::Level)),
          calm_(calm),
          unseen_(std::move(calm)),
          known_(calm_.size()) {}

    void run() {
        std::vector<Layer> layers;
        for (Tile* tile : tiles_.wet())
            for (int y = 0; y < chunk_size; ++y)
                while (const Mask cells = unseen_[tile->index][y])
                    layers.push_back(explore({tile, y, bit(lowest_bit(cells))}));
        if (std::ranges::any_of(layers,
                                [&](const Layer& layer) { return layer.material != layers.front().material; }))
            for (int label = static_cast<int>(network_.pockets.size()); const Layer& layer : layers) {
                for (const Span& span : layer.spans) span.label(label);
                ++label;
            }
        for (const Layer& layer : layers) level(layer);
    }

private:
    Layer explore(Span start) {
        Layer layer{grid_.material(start.first())};
        const auto take = [&](const Span& offer) -> Mask {
            if (!offer.tile->is_wet || (offer.cells & unseen_[offer.tile->index][offer.y]) == 0) return 0;
            const auto [entry, is_new] = known_[offer.tile->index].try_emplace(layer.material);
            if (is_new) entry->second = cells_of(grid_.chunk(offer.tile->position), layer.material);
            Mask& unseen = unseen_[offer.tile->index][offer.y];
            const Mask run = runs_through(offer.cells, unseen & entry->second[offer.y]);
            unseen &= ~run;
            if (run != 0) layer.spans.push_back({offer.tile, offer.y, run});
            return run;
        };
        flood(tiles_, start, pending_, take, [] { return false; });
        return layer;
    }

    /// The label of the air or the lighter liquid in a cell.
    std::optional<int> cover_at(Point cell, MaterialId liquid) {
        Tile& tile = tiles_.at(chunk_of(cell));
        const Point local = within_chunk(cell);
        const MaterialId id = grid_.material(cell);
        if (bands_.is_airy(id))
            return has_bit(tile.air[local.y] & ~tile.bubbles[local.y], local.x)
                       ? std::optional(tile.air_at(local))
                       : std::nullopt;
        const bool is_calm = tile.is_wet && has_bit(calm_[tile.index][local.y], local.x);
        return is_calm && id < liquid && bands_.is_liquid(id) ? std::optional(tile.label(local)) : std::nullopt;
    }

    Surface::Place place(Point cell, int depth) {
        return {cell, depth * Surface::ranks_per_cell + dice_.pick(Surface::ranks_per_cell)};
    }

    void note_edge(Point cell, Side side, MaterialId liquid, std::map<int, Surface>& surfaces) {
        const Point other = cell + four_neighbors[side];
        const std::optional<int> cover = cover_at(other, liquid);
        if (!cover) return;
        Surface& surface = surfaces[*cover];
        if (side == up || (grid_.material(cell + above) != liquid && !cover_at(cell + above, liquid)))
            surface.givers.push_back(place(cell, cell.y));
        const MaterialId under = grid_.material(other + below);
        if (side == up) return surface.takers.push_back(place(other, other.y));
        const bool is_runny = !bands_.thick.contains(liquid);
        const bool spills = cover_at(other + below, liquid) && (is_runny || !bands_.is_airy(under));
        if (under != liquid) surface.takers.push_back(place(other, other.y + (spills ? 1 : 0)));
        if (is_runny && !spills && bands_.is_airy(grid_.material(other)))
            surface.shores.emplace_back(other, four_neighbors[side].x);
    }

    void level(const Layer& layer) {
        for (const Span& span : layer.spans) span.tile->marked[span.y] |= span.cells;
        std::map<int, Surface> surfaces;
        for (const auto& [tile, y, cells] : layer.spans) {
            for (const Side side : {up, left, right}) {
                const Mask edge =
                    cells & ~tile->next_to(&Tile::marked, side, y) & ~tile->next_to(&Tile::wall, side, y);
                for_each_bit(edge, [&, origin = tile->origin() + Point{0, y}](int x) {
                    note_edge(origin + Point{x, 0}, side, layer.material, surfaces);
                });
            }
        }
        for (const Span& span : layer.spans) {
            span.tile->marked[span.y] = 0;
            drop_hanging(span, layer.material, surfaces);
        }
        for (auto& [cover, surface] : surfaces)
            if (!even_out(surface, layer.material)) crawl(surface, layer.material);
    }

    /// Sealed air holds liquid up only in a narrow neck.
    void drop_hanging(const Span& span, MaterialId liquid, const std::map<int, Surface>& surfaces) {
        for_each_bit(span.cells & span.tile->next_to(&Tile::empty, down, span.y), [&](int x) {
            const Point cell = span.tile->origin() + Point{x, span.y};

            const std::optional<int> air = cover_at(cell + below, liquid);
            const bool is_held = air && !surfaces.contains(*air) && is_in_neck(grid_, bands_, cell);
            if (!is_held && grid_.material(cell) == liquid) grid_.set(cell, grid_.get(cell).falling());
        });
    }

    int moves_allowed(const Surface& surface, MaterialId liquid) {
        return std::max(1, dice_.round(static_cast<float>(surface.givers.size()) * levelling_share *
                                       materials_[liquid].spread.probability()));
    }

    bool trade(Point giver, Point taker, MaterialId liquid) {
        if (grid_.material(giver) != liquid || grid_.material(taker) >= liquid) return false;
        const Atom cover = grid_.get(taker);
        grid_.set(taker, grid_.get(giver));
        grid_.set(giver, cover);
        return true;
    }

    /// From the highest places to the lowest. Returns whether there was anything to do.
    bool even_out(Surface& surface, MaterialId liquid) {
        std::ranges::stable_sort(surface.givers, std::less(), &Surface::Place::rank);
        std::ranges::stable_sort(surface.takers, std::greater(), &Surface::Place::rank);
        const std::size_t most = std::min({surface.givers.size(), surface.takers.size(),
                                           static_cast<std::size_t>(moves_allowed(surface, liquid))});
        std::size_t pair = 0;
        for (; pair < most && surface.givers[pair].cell.y < surface.takers[pair].rank / Surface::ranks_per_cell;
             ++pair)
            trade(surface.givers[pair].cell, surface.takers[pair].cell, liquid);
        return pair > 0;
    }

    /// The cells along a floor to where it ends; 0 if it does not, within reach. It may yet come to, in a chunk
    /// that would not wake this one.
    int way_to_ledge(Point shore, int way, MaterialId liquid) {
        Point cell = shore;
        for (int distance = 1; distance <= longest_crawl && grid_.bounds().contains(cell);
             ++distance, cell.x += way) {
            // Drops that are ahead will have gone, and their going may wake nothing here.
            if (!bands_.is_airy(grid_.material(cell)) && grid_.material(cell) != liquid) break;
            if (bands_.is_airy(grid_.material(cell + below))) return distance;
        }
        if (chunk_of(cell).x != chunk_of({shore.x - way, 0}).x)
            seals_.push_back(
                Rect::sized(shore, {1, 2}).joined(Rect::sized(cell, {1, 2})).clipped_to(grid_.bounds()));
        return 0;
    }

    /// A film has no slope to run down, so its far end is moved to the front.
    void crawl(Surface& surface, MaterialId liquid) {
        std::pair<Point, int> best;
        int nearest = INT32_MAX;
        for (const auto& shore : surface.shores) {
            const int distance = way_to_ledge(shore.first, shore.second, liquid);
            if (distance == 0 || distance >= nearest) continue;
            nearest = distance;
            best = shore;
        }
        if (nearest == INT32_MAX) return;
        auto [front, way] = best;
        std::ranges::stable_sort(surface.givers, {}, [step = way](const Surface::Place& each) {
            return std::pair(each.cell.y, step * each.cell.x);
        });
        for (const Surface::Place& giver :
             surface.givers | std::views::take(std::min(nearest, moves_allowed(surface, liquid))))
            if (giver.cell.y <= front.y && trade(giver.cell, front, liquid)) front.x += way;
    }

    Grid& grid_;
    std::vector<Rect>& seals_;
    const MaterialTable& materials_;
    const Bands& bands_;
    Tiles& tiles_;
    const Network& network_;
    Dice dice_;
    std::vector<MaskSquare> calm_;
    std::vector<MaskSquare> unseen_;
    std::vector<std::map<MaterialId, MaskSquare>> known_;
    std::vector<Span> pending_;
};

/// A block cannot hold liquid going down beside air going up, so a bottle would never empty without this.
void glug(World& world, const Node& node) {
    Dice dice = world.dice().at(node.corner, Purpose::Level);
    for_each_bit(node.hanging, [&](int index) {
        const Point cell = node.corner + place_in_block(index);
        const Atom atom = world.grid.get(cell);
        const Chance chance(glug_chance * (*world.materials)[atom.material].spread.probability());
        if (dice.roll(chance) && !is_in_neck(world.grid, world.materials->bands(), cell))
            world.grid.set(cell, atom.falling());
    });
}

void still(Grid& grid, const Tile& tile, const Node& node) {
    node.for_each_block([&](Point corner) {
        for_each_bit(node.open & block_of(tile.flowing, within_chunk(corner)), [&](int index) {
            const Point cell = corner + place_in_block(index);
            Atom atom = grid.get(cell);
            atom.set_current({});
            grid.set(cell, atom);
        });
    });
}

}  // namespace

void level_calm_pools(World& world, Tiles& tiles, Network& network, Workers& workers) {
    std::vector<MaskSquare> calm(tiles.wet().size());
    std::vector<std::vector<const Node*>> glugging(calm.size());
    workers.for_each(calm.size(), 3 * tiles_worth_sharing, [&](std::size_t index) {
        const Tile& tile = *tiles.wet()[index];
        for (const Node& node : network.nodes_of(tile)) {
            if (node.has_current && !node.moves) still(world.grid, tile, node);
            const Pool& pool = network.pools[node.pool];
            if (node.hanging != 0 && pool.flows && pool.touches_wall && node.is_covered &&
                length(node.flow.middle) < fastest_glug)
                glugging[index].push_back(&node);
            if (world.tick % ticks_between_looks == 0 ? !pool.flows || pool.creeps
                                                      : !pool.flows && pool.is_hanging)
                node.for_each_block(
                    [&](Point corner) { add_block(calm[index], within_chunk(corner), node.liquid); });
        }
    });
    for (const Node* node : glugging | std::views::join) glug(world, *node);
    Leveller(world, tiles, network, std::move(calm)).run();
}

}  // namespace scree::flow
