#include "sim/wind/lattice.hpp"

#include "sim/push_in_place.hpp"

namespace scree::wind {

namespace {

/// Returns the last step's air cell that overlaps `cells` the most, or null if none does.
const AirCell* predecessor_of(const WindChunk& chunk, int block, Mask cells) {
    if (chunk.air_cells.empty()) return nullptr;
    const AirCell* best = &chunk.air_cells[block];
    if (best->cells == cells) return best;
    for (const AirCell& other : std::span(chunk.air_cells).subspan(WindChunk::blocks))
        if (other.block == block && std::popcount(other.cells & cells) > std::popcount(best->cells & cells))
            best = &other;
    return (best->cells & cells) != 0 ? best : nullptr;
}

/// Rebuilds a chunk's air cells, with one for each connected open region of each block. A region that touches
/// no edge of its block gets none.
void fit_air_cells(WindChunk& chunk, const Survey& survey) {
    std::vector<AirCell> fitted(WindChunk::blocks);
    for (int block = 0; block < WindChunk::blocks; ++block) {
        fitted[block].block = block;
        for (Mask left_over = block_of(survey.open, block); left_over != 0;) {
            const Mask cells = BlockCells::first_piece(left_over);
            left_over &= ~cells;
            if ((cells & (edges[up] | edges[left] | edges[right] | edges[down])) == 0) continue;
            const AirCell* old = predecessor_of(chunk, block, cells);
            AirCell& air_cell = fitted[block].cells == 0 ? fitted[block] : fitted.emplace_back();
            if (old != nullptr) air_cell = *old;
            air_cell.block = block;
            air_cell.cells = cells;
        }
    }
    chunk.air_cells = std::move(fitted);
}

class Layout {
public:
    Layout(WindAccess& world, Lattice& lattice)
        : world_(world), air_(world.air), lattice_(lattice), is_windy_(air_.weather.wind != Vec2{}) {}

    void add_macs(std::size_t index, bool has_woken) {
        WindChunk& chunk = air_.wind[index];
        Lattice::Patch& patch = lattice_.patches[index];
        const std::array<Mask, AirCell::across> under_sky = columns_under_sky(chunk.position, patch.survey);
        patch.macs.assign(chunk.air_cells.size(), outside);
        for (std::size_t place = 0; place < chunk.air_cells.size(); ++place) {
            AirCell& air_cell = chunk.air_cells[place];
            if (air_cell.cells == 0) continue;
            const Point corner = corner_of(air_cell.block);
            const bool sees_sky =
                (under_sky[corner.y / AirCell::size] >> corner.x & air_cell.cells & edges[up]) != 0;
            if (has_woken && sees_sky) air_cell.middle = air_.weather.wind;
            patch.macs[place] = static_cast<int>(lattice_.macs.size());
            lattice_.macs.emplace_back(&air_cell, chunk.position * chunk_size + corner, sees_sky);
        }
    }

    void add_faces(std::size_t index) {
        const WindChunk& chunk = air_.wind[index];
        std::array<const WindChunk*, 4> beside{};
        for (const Side side : sides) beside[side] = air_.wind_in(chunk.position + four_neighbors[side]);
        for (const int first : lattice_.patches[index].macs) {
            if (first == outside) continue;
            for (const Side side : sides) {
                const Point next = lattice_.macs[first].corner + four_neighbors[side] * AirCell::size;
                const WindChunk* there = chunk_of(next) == chunk.position ? &chunk : beside[side];
                if (there == nullptr || !world_.grid.bounds().contains(next))
                    face_outside(first, side, next);
                else if (sign_of(side) > 0)
                    face_across(first, side, *there, AirCell::block_of(next));
            }
        }
    }

private:
    /// Returns, for each row of blocks, the columns that are open to the sky at the top of that row. Calls must
    /// go down each column of chunks in order.
    std::array<Mask, AirCell::across> columns_under_sky(Point chunk, const Survey& survey) {
        std::array<Mask, AirCell::across> columns{};
        if (!is_windy_) return columns;
        if (chunk.x != next_.x) {
            next_ = {chunk.x, 0};
            unroofed_ = all_bits;
        }
        for (; next_.y < chunk.y && unroofed_ != 0; ++next_.y)
            unroofed_ &= ~roofed_columns(world_.matter, next_);
        for (int y = 0; y < chunk_size; ++y) {
            if (y % AirCell::size == 0) columns[y / AirCell::size] = unroofed_;
            unroofed_ &= survey.open[y];
        }
        next_.y = chunk.y + 1;
        return columns;
    }

    void face_across(int first, Side side, const WindChunk& there, int block) {
        const Mask own = lattice_.macs[first].air_cell->cells & edges[side];
        Mask lanes = own >> (side == right ? AirCell::size - 1 : AirCell::size * (AirCell::size - 1));
        const std::vector<int>& macs = lattice_.patches[&there - air_.wind.data()].macs;
        for (std::size_t place = block; lanes != 0 && place < macs.size();
             place = std::max<std::size_t>(place + 1, WindChunk::blocks)) {
            const Mask shared =
                there.air_cells[place].block == block ? lanes & there.air_cells[place].cells : 0;
            if (shared != 0)
                push_in_place(lattice_.faces,
                              {first, macs[place], side, static_cast<float>(std::popcount(shared))});
            lanes &= ~shared;
        }
    }

    /// Adds a face from a MAC cell to air that is not simulated, if that side is open. The top of the world is
    /// always open, and so are its sides wherever the weather's wind blows.
    void face_outside(int first, Side side, Point next) {
        const MacCell& mac = lattice_.macs[first];
        const Rect bounds = world_.grid.bounds();
        const bool is_open = bounds.contains(next) || side == up || world_.grid.edges() == Edges::Open ||
                             (side != down && mac.sees_sky);
        // The world may end within the block.
        const int overhang = side == right ? std::max(0, next.x - bounds.right) : 0;
        const int lanes = std::popcount(mac.air_cell->cells & edges[side] >> overhang);
        if (is_open && lanes > 0) lattice_.faces.push_back({first, outside, side, static_cast<float>(lanes)});
    }

    const WindAccess& world_;
    Air& air_;
    Lattice& lattice_;
    bool is_windy_;
    /// The next chunk down whose roofs are not yet included in `unroofed_`.
    Point next_{-1, 0};
    Mask unroofed_ = 0;
};

}  // namespace

void lay_out(WindAccess& world, Lattice& lattice, Workers& workers) {
    constexpr std::size_t worth_sharing = 24;
    std::vector<WindChunk>& wind = world.air.wind;
    lattice.patches.resize(wind.size());
    lattice.macs.clear();
    lattice.faces.clear();
    std::vector<std::uint8_t> has_woken(wind.size());
    workers.for_each(wind.size(), worth_sharing, [&](std::size_t index) {
        has_woken[index] = wind[index].air_cells.empty() ? 1 : 0;
        survey(world.matter, wind[index].position, lattice.patches[index].survey);
        fit_air_cells(wind[index], lattice.patches[index].survey);
    });
    Layout layout(world, lattice);
    for (std::size_t index = 0; index < wind.size(); ++index) layout.add_macs(index, has_woken[index] != 0);
    for (std::size_t index = 0; index < wind.size(); ++index) layout.add_faces(index);
}

}  // namespace scree::wind
