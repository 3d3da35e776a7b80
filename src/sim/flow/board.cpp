#include "sim/flow/board.hpp"
#include <map>

namespace scree::flow {

namespace {

/// The nearest empty cell through the air, if one is close by.
std::optional<Point> empty_cell_near(const World& world, Point start) {
    constexpr int reach = 6;
    constexpr int side = 2 * reach + 1;
    const Rect area = Rect::sized(start, {1, 1}).grown(reach).clipped_to(world.grid.bounds());
    std::array<Mask, side> seen{};
    std::array<Point, side * side + 1> queue{start};
    for (std::size_t next = 0, end = 1; next < end; ++next) {
        // It first has to get out of the liquid that has covered it.
        const bool is_out = world.materials->bands().is_airy(world.grid.material(queue[next]));
        for (const Point step : four_neighbors) {
            const Point cell = queue[next] + step;
            if (!area.contains(cell) || has_bit(seen[cell.y - area.top], cell.x - area.left)) continue;
            const MaterialId id = world.grid.material(cell);
            if (id == empty_id) return cell;
            if (!world.materials->bands().is_airy(id) && (is_out || !world.materials->bands().is_liquid(id)))
                continue;
            seen[cell.y - area.top] |= bit(cell.x - area.left);
            queue[end++] = cell;
        }
    }
    return std::nullopt;
}

/// The cells that liquid has left, by the sealed air that they have joined, or else under the sky's id.
std::map<AirId, std::vector<Point>> vacated_cells(const Board& board) {
    std::map<AirId, std::vector<Point>> vacated;
    for (const Tray* tray : board.trays()) {
        for (int y = 0; y < chunk_size; ++y) {
            for_each_bit(tray->loaded[y] & ~tray->taken[y], [&](int x) {
                const Point cell = tray->tile->origin() + Point{x, y};
                AirId air = sky;
                for (const Point step : four_neighbors)
                    if (const Tray* other = board.find(chunk_of(cell + step)))
                        air = std::max(air, other->tile->air_at(within_chunk(cell + step)));
                vacated[air].push_back(cell);
            });
        }
    }
    return vacated;
}

std::optional<Point> take_empty(const Grid& grid, std::vector<Point>& cells) {
    while (!cells.empty() && grid.material(cells.back()) != empty_id) cells.pop_back();
    return cells.empty() ? std::nullopt : std::optional(cells.back());
}

}  // namespace

void Board::lay_out(Network& network) {
    trays_.clear();
    by_tile_.assign(tiles_.listed().size(), nullptr);
    for (const Tile* tile : tiles_.wet()) {
        if (std::ranges::none_of(network.nodes_of(*tile), &Node::moves)) continue;
        Rect::sized(tile->position, {1, 1}).grown(1).for_each([&](Point position) {
            Tile* near = tiles_.find(position);
            if (by_tile_[near->index] != nullptr) return;
            if (trays_.size() == stock_.size()) stock_.emplace_back();
            Tray& tray = stock_[trays_.size()];
            tray.tile = near;
            tray.moves = false;
            tray.first_parcel = static_cast<int>(trays_.size()) * chunk_area;
            trays_.push_back(by_tile_[near->index] = &tray);
        });
        by_tile_[tile->index]->moves = true;
    }
    parcels_.resize(trays_.size() * chunk_area);
    strays_.clear();
}

Mover Board::add_stray(const Atom& atom, Vec2 velocity) {
    const Current current = Current::at(velocity);
    strays_.push_back(atom);
    parcels_.push_back({current.speed_x, current.speed_y, atom.material, Parcel::is_cargo});
    return {static_cast<int>(parcels_.size()) - 1};
}

Atom Board::atom_of(const Mover& mover) const {
    const Parcel& packed = parcel(mover);
    Atom atom{.material = packed.material, .shade = packed.shade, .heat = packed.heat};
    if (const std::size_t tray = mover.parcel / chunk_area; packed.shade == Parcel::is_cargo)
        atom = tray < trays_.size() ? trays_[tray]->cargo[packed.heat]
                                    : strays_[mover.parcel - trays_.size() * chunk_area];
    if (packed.material != empty_id)
        atom.set_current({packed.speed_x, packed.speed_y, static_cast<std::int8_t>(mover.lead_x),
                          static_cast<std::int8_t>(mover.lead_y)});
    return atom;
}

void rehouse_evicted(World& world, const Board& board) {
    std::optional<std::map<AirId, std::vector<Point>>> vacated;
    for (const Tray* tray : board.trays()) {
        for (const auto& [cell, atom] : tray->evicted) {
            std::optional<Point> home = empty_cell_near(world, cell);
            if (!home && !vacated) vacated = vacated_cells(board);
            // A space that is full of gas has as much to spare elsewhere as the liquid has taken here.
            if (const AirId air = tray->tile->air_at(within_chunk(cell)); !home && air != sky)
                home = take_empty(world.grid, (*vacated)[air]);
            if (!home && !world.has_space_for_particles())
                for (auto each = vacated->begin(); !home && each != vacated->end(); ++each)
                    home = take_empty(world.grid, each->second);
            if (home)
                world.grid.set(*home, atom);
            else
                world.launch({atom, center_of(cell), {}, 1});
        }
    }
}

}  // namespace scree::flow
