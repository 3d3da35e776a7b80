#include <map>
#include <numeric>
#include "sim/flow/board.hpp"

namespace scree::flow {

namespace {

/// The cells around one, as a bit for each. That one is in the middle.
class Surroundings {
public:
    static constexpr int reach = 6;

    Surroundings(const Board& board, Point middle) {
        const Rect area = Rect::sized(middle, {1, 1}).grown(reach);
        chunks_of(area).for_each([&](Point position) {
            const Tray* tray = board.find(position);
            if (tray == nullptr) return;
            const Rect part = area.clipped_to(Rect::sized(position * chunk_size, {chunk_size, chunk_size}));
            const Mask columns = bits_within_chunk(part.left, part.right - 1);
            const auto cut = [&](Mask row) {
                return static_cast<Row>((row & columns) >> (part.left & last_in_chunk)
                                                               << (part.left - area.left));
            };
            for (int y = part.top; y < part.bottom; ++y) {
                const int row = y & last_in_chunk;
                liquid_[y - area.top + 1] |= cut(tray->taken[row]);
                air_[y - area.top + 1] |= cut(tray->vacancies(row));
                empty_[y - area.top + 1] |= cut(tray->vacancies(row) & tray->cleared[row]);
            }
        });
    }

    /// To the nearest empty cell through the air, having first got out of the liquid. `way` settles ties.
    std::optional<Point> way_to_empty(int way) const {
        Rows in_liquid{};
        Rows reached{};
        in_liquid[reach + 1] = reached[reach + 1] = 1 << reach;
        for (Row fresh = std::reduce(empty_.begin(), empty_.end(), Row{}, std::bit_or()); fresh != 0;) {
            const Rows in_liquid_before = in_liquid;
            const Rows before = reached;
            fresh = 0;
            for (int y = 1; y <= side; ++y) {
                in_liquid[y] |= beside(in_liquid_before, y) & liquid_[y];
                reached[y] |= in_liquid[y] | (beside(before, y) & air_[y]);
                fresh |= reached[y] ^ before[y];
            }
            for (int y = 1; y <= side; ++y)
                if (const Mask found = reached[y] & empty_[y]; found != 0)
                    return Point{(way < 0 ? lowest_bit(found) : highest_bit(found)) - reach, y - 1 - reach};
        }
        return std::nullopt;
    }

private:
    static constexpr int side = 2 * reach + 1;
    using Row = std::uint32_t;
    using Rows = std::array<Row, side + 2>;  ///< the first and the last stay clear

    static Row beside(const Rows& rows, int y) {
        return rows[y - 1] | rows[y] << 1 | rows[y] >> 1 | rows[y + 1];
    }

    Rows liquid_{};
    Rows air_{};
    Rows empty_{};
};

bool rehouse_nearby(Grid& grid, const Board& board, const PlacedAtom& evicted, int way) {
    const std::optional<Point> step = Surroundings(board, evicted.cell).way_to_empty(way);
    if (!step) return false;
    const Point home = evicted.cell + *step;
    board.find(chunk_of(home))->cleared[within_chunk(home).y] &= ~bit(within_chunk(home).x);
    grid.set(home, evicted.atom);
    return true;
}

Mask vacated_in(const Tray& tray, int y) {
    return tray.loaded[y] & tray.cleared[y] & ~tray.taken[y];
}

/// For each sealed space that an atom has been evicted from, the cells that liquid has left beside it.
std::map<AirId, std::vector<Point>> vacated_in_pockets(const Board& board) {
    std::map<AirId, std::vector<Point>> vacated;
    for (const Tray* tray : board.trays())
        for (const PlacedAtom& evicted : tray->evicted) vacated[tray->tile->air_at(within_chunk(evicted.cell))];
    vacated.erase(sky);
    for (const Tray* tray : board.trays()) {
        const Tile& tile = *tray->tile;
        for (int y = 0; y < chunk_size && tray->moves && !vacated.empty(); ++y) {
            Mask cells = vacated_in(*tray, y);
            for (const Side side : sides) {
                const Mask by_pocket = cells & tile.next_to(&Tile::sealed, side, y);
                cells &= ~by_pocket;
                for_each_bit(by_pocket, [&](int x) {
                    const Point next = Point{x, y} + four_neighbors[side];
                    const Tile& there = chunk_of(next) == here ? tile : *tile.beside[side];
                    if (const auto found = vacated.find(there.air_at(within_chunk(next)));
                        found != vacated.end())
                        found->second.push_back(tile.origin() + Point{x, y});
                });
            }
        }
    }
    return vacated;
}

std::vector<Point> vacated_anywhere(const Board& board) {
    std::vector<Point> cells;
    for (const Tray* tray : board.trays())
        for (int y = 0; y < chunk_size; ++y)
            for_each_bit(vacated_in(*tray, y),
                         [&](int x) { cells.push_back(tray->tile->origin() + Point{x, y}); });
    return cells;
}

std::optional<Point> take_empty(const Grid& grid, std::vector<Point>& cells) {
    while (!cells.empty() && grid.material(cells.back()) != empty_id) cells.pop_back();
    return cells.empty() ? std::nullopt : std::optional(cells.back());
}

}  // namespace

void rehouse_evicted(World& world, const Board& board, Workers& workers) {
    const auto has_evicted = [](const Tray* tray) { return !tray->evicted.empty(); };
    if (std::ranges::none_of(board.trays(), has_evicted)) return;
    Dice dice = world.dice().at({-1, -1}, Purpose::Displace);
    const int way = dice.side();
    board.for_each_strip(workers, dice, [&](Strip strip, std::size_t) {
        for (Tray* tray : strip)
            std::erase_if(tray->evicted,
                          [&](const PlacedAtom& each) { return rehouse_nearby(world.grid, board, each, way); });
    });
    if (std::ranges::none_of(board.trays(), has_evicted)) return;

    std::map<AirId, std::vector<Point>> vacated = vacated_in_pockets(board);
    std::optional<std::vector<Point>> anywhere;
    for (const Tray* tray : board.trays()) {
        for (const auto& [cell, atom] : tray->evicted) {
            // A space that is full of gas has as much to spare elsewhere as the liquid has taken here.
            const AirId air = tray->tile->air_at(within_chunk(cell));
            std::optional<Point> home = air != sky ? take_empty(world.grid, vacated[air]) : std::nullopt;
            if (!home && !world.has_space_for_particles())
                home = take_empty(world.grid, anywhere ? *anywhere : anywhere.emplace(vacated_anywhere(board)));
            if (home)
                world.grid.set(*home, atom);
            else
                world.launch({atom, center_of(cell), {}, 1});
        }
    }
}

}  // namespace scree::flow
