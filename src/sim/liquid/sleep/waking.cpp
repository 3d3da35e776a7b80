#include "sim/liquid/sleep/waking.hpp"
#include <deque>
#include "sim/liquid/tuning.hpp"

namespace scree::liquid {
namespace {

Mask sleeping_row(const Tile& tile, int y) {
    return (tile.liquid[y] & ~tile.flowing[y]) | tile.adrift[y];
}

bool has_any_wet(const Tile& tile) {
    return !is_clear(tile.liquid) || !is_clear(tile.adrift);
}

int count_cells(const MaskSquare& mask) {
    int count = 0;
    for (const Mask row : mask) count += std::popcount(row);
    return count;
}

/// Whether two neighboring tiles share liquid, or what floats on it, across their border.
bool shares_liquid(const Tile& tile, Side side, const Tile& other) {
    if (is_vertical(side)) {
        const int y = side == up ? 0 : last_in_chunk;
        return (tile.wet_row(y) & other.wet_row(last_in_chunk - y)) != 0;
    }
    const Tile& on_left = side == left ? other : tile;
    const Tile& on_right = side == left ? tile : other;
    Mask shared = 0;
    for (int y = 0; y < chunk_size; ++y) shared |= on_left.wet_row(y) >> last_in_chunk & on_right.wet_row(y);
    return shared != 0;
}

std::optional<Point> convecting_cell(const Chunk& chunk, const Tile& tile) {
    constexpr int rise = 2;
    for (Mask rows = chunk.conducting_rows & bit_range(0, last_in_chunk - rise); rows != 0; rows &= rows - 1) {
        const int y = lowest_bit(rows);
        // Every other column is enough, since heat spreads.
        for (Mask cells = tile.liquid[y] & tile.liquid[y + 1] & tile.liquid[y + rise] & 0x5555'5555'5555'5555;
             cells != 0; cells &= cells - 1)
            if (const Point cell{lowest_bit(cells), y};
                chunk.cells.heat(cell + below * rise) - chunk.cells.heat(cell) >
                convecting_degrees * heat_per_degree)
                return chunk.origin() + cell;
    }
    return std::nullopt;
}

bool has_liquid_in(const Tile& tile, Rect area) {
    const Rect part = area.clipped_to(area_of_chunk(tile.position));
    Mask found = 0;
    for (int y = part.top; y < part.bottom; ++y)
        found |= tile.liquid[y & last_in_chunk] | tile.adrift[y & last_in_chunk];
    return (found & bits_within_chunk(part.left, part.right - 1)) != 0;
}

class Gathering {
public:
    Gathering(FluidAccess& world, Tiles& tiles) : world_(world), tiles_(tiles) {}

    void look_at(const Chunk& chunk) {
        Tile& tile = tiles_.at(chunk.position);
        LiquidChunk* record = world_.liquid.find(chunk.position);
        const std::uint64_t known = record != nullptr ? record->signature : LiquidChunk::no_sleeping_liquid;
        if (!has_any_wet(tile)) {
            if (known != LiquidChunk::no_sleeping_liquid) wake_around(tile);
            return world_.liquid.forget(chunk.position);
        }
        const std::uint64_t signature = signature_of(tiles_, tile);
        const bool is_redrawn =
            std::ranges::any_of(world_.air.redrawn, [&](Rect box) { return has_liquid_near(tile, box); });
        const bool is_fast = !is_clear(tile.flowing) && has_fast_liquid(chunk, slowest_source);
        std::optional<Point> convecting = find_inversion(chunk, tile);
        if (!convecting) convecting = convecting_cell(chunk, tile);
        if (convecting) found_.convecting.push_back(*convecting);
        if (convecting || is_redrawn || (signature != known && signature != LiquidChunk::no_sleeping_liquid))
            wake(tile);
        if (is_clear(tile.liquid) && signature != known) {
            wake_around(tile);
            record = &world_.liquid.claim(chunk.position);
        }
        if (record != nullptr) record->signature = signature;

        if (!is_clear(tile.flowing)) (is_fast || strains_margin(tile) ? sources_ : others_).push_back(&tile);
        if (record == nullptr || !record->needs_levelling) return;
        if (world_.clock.tick % ticks_between_levellings == 0)
            others_.push_back(&tile);
        else
            world_.grid.mark_dirty(tile.origin());
    }

    void look_around(const Body& body) {
        const Rect area = body.footprint.grown(1 + (body.awake ? static_cast<int>(body.top_speed() + 1) : 0))
                              .clipped_to(world_.grid.bounds());
        if (area.empty()) return;
        chunks_of(area).for_each([&](Point position) {
            Tile& tile = tiles_.at(position);
            if (!has_liquid_in(tile, area)) return;
            body.awake ? wake(tile) : others_.push_back(&tile);
        });
    }

    Disturbances finish(Workers& workers) {
        // The index marks the sources here, and `is_wet` the tiles that have been chosen.
        std::vector<Point> beside_sources;
        for (Tile* tile : sources_) {
            tile->index = 0;
            for (const Point step : four_neighbors) beside_sources.push_back(tile->position + step);
        }
        tiles_.add_all(beside_sources, workers);
        for (Tile* tile : sources_) spread_from(*tile);
        for (Tile* tile : others_) choose(*tile);
        tiles_.choose_wet(std::move(chosen_), workers);
        sort_and_drop_repeats(found_.changed, by_column);
        return std::move(found_);
    }

private:
    static bool has_liquid_near(const Tile& tile, Rect box) {
        return box.grown(1).overlaps(area_of_chunk(tile.position)) && has_liquid_in(tile, box.grown(1));
    }

    void wake(Tile& tile) {
        found_.changed.push_back(tile.position);
        sources_.push_back(&tile);
    }

    /// For a chunk that has lost the last of its liquid, or has only grains afloat.
    void wake_around(const Tile& tile) {
        for (const Point step : four_neighbors)
            if (Tile& other = tiles_.at(tile.position + step);
                world_.grid.holds_chunk(other.position) && !is_clear(other.liquid))
                wake(other);
    }

    /// Whether liquid that is beyond the reach of the pressure holds back a head that it should not.
    bool strains_margin(const Tile& tile) const {
        const LiquidChunk* own = world_.liquid.find(tile.position);
        for (const Side side : {left, right}) {
            const Tile& other = tiles_.at(tile.position + four_neighbors[side]);
            const LiquidChunk* beyond = is_clear(other.flowing) ? world_.liquid.find(other.position) : nullptr;
            const int x = side == left ? 0 : last_in_chunk;
            for (int y = 0; own != nullptr && beyond != nullptr && y < chunk_size; y += block_size)
                if (has_bit(tile.liquid[y], x) && has_bit(other.liquid[y], last_in_chunk - x) &&
                    std::abs(own->pressure_around({x, y}) - beyond->pressure_around({last_in_chunk - x, y})) >
                        strongest_margin)
                    return true;
        }
        return false;
    }

    bool choose(Tile& tile) {
        if (std::exchange(tile.is_wet, true)) return false;
        chosen_.push_back(&tile);
        return true;
    }

    /// Takes in the liquid that touches a source, nearest first, as far as the pressure reaches. Other sources
    /// cost none of that reach.
    void spread_from(Tile& source) {
        std::deque<Tile*> pending;
        if (choose(source)) pending.push_back(&source);
        for (int reach = reach_of_pressure; !pending.empty();) {
            const Tile& tile = *pending.front();
            pending.pop_front();
            for (const Side side : sides) {
                Tile& other = tiles_.at(tile.position + four_neighbors[side]);
                const bool is_source = other.index != none;
                if ((reach <= 0 && !is_source) || other.is_wet || !world_.grid.holds_chunk(other.position) ||
                    !shares_liquid(tile, side, other))
                    continue;
                choose(other);
                is_source ? pending.push_front(&other) : pending.push_back(&other);
                if (!is_source) reach -= count_cells(other.liquid);
            }
        }
    }

    FluidAccess& world_;
    Tiles& tiles_;
    Disturbances found_;
    std::vector<Tile*> sources_;  ///< the pressure spreads from these
    std::vector<Tile*> others_;
    std::vector<Tile*> chosen_;
};

}  // namespace

std::uint64_t signature_of(Tiles& tiles, const Tile& tile) {
    Mask still_liquid = 0;
    for (int y = 0; y < chunk_size; ++y) still_liquid |= tile.liquid[y] & ~tile.flowing[y];
    if (still_liquid == 0 && (is_clear(tile.adrift) || !is_clear(tile.flowing)))
        return LiquidChunk::no_sleeping_liquid;

    std::array<const Tile*, 4> beside{};
    for (const Side side : sides) beside[side] = &tiles.at(tile.position + four_neighbors[side]);
    std::uint64_t hash = 0;
    const auto mix = [&](Mask cells) { hash = Random(hash ^ cells).bits(); };
    for (int y = 0; y < chunk_size; ++y) {
        const Mask own = sleeping_row(tile, y);
        const Mask near = own << 1 | own >> 1 | (y > 0 ? sleeping_row(tile, y - 1) : 0) |
                          (y < last_in_chunk ? sleeping_row(tile, y + 1) : 0);
        mix(own);
        // Solid terrain counts wherever it is, since a hole in it may let air into a small pocket.
        mix(tile.wall[y] & (near | ~(tile.pores[y] | tile.bodies[y])));
        mix(own & (beside[left]->wall[y] >> last_in_chunk | beside[right]->wall[y] << last_in_chunk));
    }
    mix(sleeping_row(tile, 0) & beside[up]->wall[last_in_chunk]);
    mix(sleeping_row(tile, last_in_chunk) & beside[down]->wall[0]);
    return std::max(hash, LiquidChunk::must_wake + 1);
}

Disturbances gather_liquid(FluidAccess& world, std::span<Chunk* const> awake, Tiles& tiles, Workers& workers) {
    std::vector<std::uint8_t> is_due(awake.size());
    workers.for_each(awake.size(), 10 * tiles_worth_sharing, [&](std::size_t index) {
        is_due[index] =
            world.liquid.find(awake[index]->position) != nullptr || has_awake_liquid(world, *awake[index]) ? 1
                                                                                                           : 0;
    });
    std::vector<Point> positions;
    for (std::size_t index = 0; index < awake.size(); ++index)
        if (is_due[index] != 0) positions.push_back(awake[index]->position);
    tiles.clear();
    tiles.add_all(positions, workers);

    Gathering gathering(world, tiles);
    for (const Point position : positions) gathering.look_at(world.grid.chunk(position));
    for (std::size_t index = 0; index < world.bodies.size(); ++index)
        if (world.hand_over.couplings[index].is_measured) gathering.look_around(world.bodies[index]);
    return gathering.finish(workers);
}

}  // namespace scree::liquid
