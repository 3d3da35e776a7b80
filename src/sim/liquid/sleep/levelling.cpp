#include "sim/liquid/sleep/levelling.hpp"
#include <map>
#include <ranges>
#include "sim/fluid/spans.hpp"
#include "sim/liquid/tuning.hpp"

namespace scree::liquid {
namespace {

/// Liquid of one material whose atoms are joined by their sides.
struct Layer {
    MaterialId material = empty_id;
    std::vector<Span> spans;
};

/// Where a layer meets one space of air, or one layer of a lighter liquid. At rest all of that is level,
/// whatever else presses on the two.
struct Surface {
    struct Place {
        Point cell;
        int depth = 0;
        int rank = 0;  ///< among those of one depth: by its neighbors in the row, and then by chance

        std::pair<int, int> order() const { return {depth, rank}; }
    };

    std::vector<Place> givers;                  ///< atoms that could leave
    std::vector<Place> takers;                  ///< cells that could get one
    std::vector<std::pair<Point, int>> shores;  ///< takers on a floor, each with the way on from the layer
};

/// The way from a shore of a film, along its floor, to a ledge.
struct Crawl {
    Surface* surface = nullptr;
    Point front;
    int way = 0;
    int distance = 0;
};

class Leveller {
public:
    Leveller(FluidAccess& world, Tiles& tiles, std::vector<MaskSquare> chosen, std::vector<Point>& touched)
        : grid_(world.grid),
          materials_(*world.materials),
          bands_(materials_.bands()),
          tiles_(tiles),
          touched_(touched),
          random_(world.clock.random().at({}, Purpose::Level)),
          chosen_(chosen),
          unseen_(std::move(chosen)),
          known_(chosen_.size()) {}

    void run(const std::function<Levelling&(Point)>& result_for) {
        std::vector<Layer> layers;
        for (Tile* tile : tiles_.wet())
            for (int y = 0; y < chunk_size; ++y)
                while (const Mask cells = unseen_[tile->index][y])
                    layers.push_back(explore({tile, y, bit(lowest_bit(cells))}));
        if (std::ranges::any_of(layers,
                                [&](const Layer& layer) { return layer.material != layers.front().material; }))
            // The labels of air count up from 0, so those of liquid count down.
            for (int label = 0; const Layer& layer : layers) {
                --label;
                for (const Span& span : layer.spans) span.label(label);
            }
        for (const Layer& layer : layers) {
            result_ = &result_for(layer.spans.front().first());
            level(layer);
        }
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
        const bool is_chosen = tile.is_wet && has_bit(chosen_[tile.index][local.y], local.x);
        return is_chosen && id < liquid && bands_.is_liquid(id) ? std::optional(tile.label(local))
                                                                : std::nullopt;
    }

    /// How many of a cell's two sides are held, by this liquid or by anything heavier but for the atom in
    /// `except`.
    int neighbors_of(Point cell, MaterialId liquid, Point except) const {
        const auto holds = [&](Point other) {
            return other != except && grid_.material(other) >= liquid ? 1 : 0;
        };
        return holds(cell + Point{-1, 0}) + holds(cell + Point{1, 0});
    }

    Surface::Place place(Point cell, int depth, MaterialId liquid) {
        constexpr int chances = 1 << 12;
        return {cell, depth, neighbors_of(cell, liquid, cell) * chances + random_.pick(chances)};
    }

    void note_edge(Point cell, Side side, MaterialId liquid, std::map<int, Surface>& surfaces) {
        const Point other = cell + four_neighbors[side];
        const std::optional<int> cover = cover_at(other, liquid);
        if (!cover) return;
        Surface& surface = surfaces[*cover];
        if (side == up || (grid_.material(cell + above) != liquid && !cover_at(cell + above, liquid)))
            surface.givers.push_back(place(cell, cell.y, liquid));
        const MaterialId under = grid_.material(other + below);
        if (side == up) return surface.takers.push_back(place(other, other.y, liquid));
        const bool is_runny = !bands_.thick.contains(liquid);
        const bool spills = cover_at(other + below, liquid) && (is_runny || !bands_.is_airy(under));
        if (under != liquid) surface.takers.push_back(place(other, other.y + (spills ? 1 : 0), liquid));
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
        for (const Span& span : layer.spans) span.tile->marked[span.y] = 0;
        // A step is taken only when those before it have nothing to do, so that none undoes another. For that
        // reason too, a film that parts two spaces of air crawls into only one.
        std::vector<Surface*> even;
        for (auto& [cover, surface] : surfaces)
            if (!surface.givers.empty() && (surface.takers.empty() || !even_out(surface, layer.material)))
                even.push_back(&surface);
        if (const std::optional<Crawl> plan = shortest_crawl(even, layer.material))
            return crawl(*plan, layer.material);
        for (const Surface* surface : even) gather_strays(*surface, layer.material);
    }

    int moves_allowed(const Surface& surface, MaterialId liquid) {
        return std::max(1, random_.round(static_cast<float>(surface.givers.size()) * levelling_share *
                                         materials_[liquid].spread.probability()));
    }

    bool trade(Point giver, Point taker, MaterialId liquid) {
        if (grid_.material(giver) != liquid || grid_.material(taker) >= liquid) return false;
        const Atom cover = grid_.get(taker);
        grid_.set(taker, grid_.get(giver));
        grid_.set(giver, cover);
        for (const Point cell : {giver, taker})
            if (touched_.empty() || touched_.back() != chunk_of(cell)) touched_.push_back(chunk_of(cell));
        ++result_->moves;
        return true;
    }

    std::size_t pairs_allowed(const Surface& surface, MaterialId liquid) {
        return std::min({surface.givers.size(), surface.takers.size(),
                         static_cast<std::size_t>(moves_allowed(surface, liquid))});
    }

    /// Moves atoms from the highest places to the lowest, and returns whether there were any to move.
    bool even_out(Surface& surface, MaterialId liquid) {
        std::ranges::stable_sort(surface.givers, std::less(), &Surface::Place::order);
        std::ranges::stable_sort(surface.takers, std::greater(), &Surface::Place::order);
        result_->unevenness =
            std::max(result_->unevenness, surface.takers.front().depth - surface.givers.front().depth + 1);
        bool has_moved = false;
        for (std::size_t pair = 0, most = pairs_allowed(surface, liquid); pair < most; ++pair)
            if (surface.givers[pair].depth < surface.takers[pair].depth)
                has_moved = trade(surface.givers[pair].cell, surface.takers[pair].cell, liquid) || has_moved;
        return has_moved;
    }

    /// On a level surface, lone atoms join others, which keeps it smooth.
    void gather_strays(const Surface& surface, MaterialId liquid) {
        for (std::size_t pair = 0, most = pairs_allowed(surface, liquid); pair < most; ++pair) {
            const Point giver = surface.givers[pair].cell;
            const Point taker = surface.takers[pair].cell;
            if (giver.y == taker.y && neighbors_of(giver, liquid, giver) == 0 &&
                neighbors_of(taker, liquid, giver) > 0)
                trade(giver, taker, liquid);
        }
    }

    /// The cells along a floor to where it ends; 0 if it does not, within reach.
    int way_to_ledge(Point shore, int way, MaterialId liquid) {
        Point cell = shore;
        for (int distance = 1; distance <= longest_crawl && grid_.bounds().contains(cell);
             ++distance, cell.x += way) {
            // Drops that are ahead will have gone, and their going may wake nothing here.
            if (!bands_.is_airy(grid_.material(cell)) && grid_.material(cell) != liquid) break;
            if (bands_.is_airy(grid_.material(cell + below))) return distance;
        }
        return 0;
    }

    std::optional<Crawl> shortest_crawl(std::span<Surface* const> surfaces, MaterialId liquid) {
        std::optional<Crawl> shortest;
        for (Surface* surface : surfaces)
            for (const auto& [front, way] : surface->shores)
                if (const int distance = way_to_ledge(front, way, liquid);
                    distance > 0 && (!shortest || distance < shortest->distance))
                    shortest = {surface, front, way, distance};
        return shortest;
    }

    /// A film has no slope to run down, so its far end is moved to the front.
    void crawl(Crawl plan, MaterialId liquid) {
        std::vector<Surface::Place>& givers = plan.surface->givers;
        std::ranges::stable_sort(givers, {}, [&](const Surface::Place& each) {
            return std::pair(each.cell.y, plan.way * each.cell.x);
        });
        for (const Surface::Place& giver :
             givers | std::views::take(std::min(plan.distance, moves_allowed(*plan.surface, liquid))))
            if (giver.cell.y <= plan.front.y && trade(giver.cell, plan.front, liquid)) plan.front.x += plan.way;
    }

    Grid& grid_;
    const MaterialTable& materials_;
    const Bands& bands_;
    Tiles& tiles_;
    std::vector<Point>& touched_;
    Levelling* result_ = nullptr;  ///< of the layer at hand
    Random random_;
    std::vector<MaskSquare> chosen_;
    std::vector<MaskSquare> unseen_;
    std::vector<std::map<MaterialId, MaskSquare>> known_;
    std::vector<Span> pending_;
};

}  // namespace

void level_surfaces(FluidAccess& world, Tiles& tiles, std::vector<MaskSquare> cells,
                    std::vector<Point>& touched, const std::function<Levelling&(Point)>& result_for) {
    Leveller(world, tiles, std::move(cells), touched).run(result_for);
}

}  // namespace scree::liquid
