#include "sim/wind/lattice.hpp"

#include "sim/push_in_place.hpp"

namespace scree::wind {

namespace {

/// The old breeze that has most of these cells.
const Breeze* forerunner_of(const WindChunk& chunk, int block, Mask cells) {
    if (chunk.breezes.empty()) return nullptr;
    const Breeze* best = &chunk.breezes[block];
    if (best->cells == cells) return best;
    for (const Breeze& other : std::span(chunk.breezes).subspan(WindChunk::blocks))
        if (other.block == block && std::popcount(other.cells & cells) > std::popcount(best->cells & cells))
            best = &other;
    return (best->cells & cells) != 0 ? best : nullptr;
}

/// A hollow that lies wholly inside a block gets none.
void fit_breezes(WindChunk& chunk, const Survey& survey) {
    std::vector<Breeze> fitted(WindChunk::blocks);
    for (int block = 0; block < WindChunk::blocks; ++block) {
        fitted[block].block = block;
        for (Mask left_over = block_of(survey.open, block); left_over != 0;) {
            const Mask cells = BlockCells::first_piece(left_over);
            left_over &= ~cells;
            if ((cells & (edges[up] | edges[left] | edges[right] | edges[down])) == 0) continue;
            const Breeze* old = forerunner_of(chunk, block, cells);
            Breeze& breeze = fitted[block].cells == 0 ? fitted[block] : fitted.emplace_back();
            if (old != nullptr) breeze = *old;
            breeze.block = block;
            breeze.cells = cells;
        }
    }
    chunk.breezes = std::move(fitted);
}

class Layout {
public:
    Layout(World& world, Lattice& lattice)
        : world_(world), air_(world.air), lattice_(lattice), is_windy_(air_.weather.wind != Vec2{}) {}

    void add_nodes(std::size_t index, bool has_woken) {
        WindChunk& chunk = air_.wind[index];
        Lattice::Patch& patch = lattice_.patches[index];
        const std::array<Mask, Breeze::across> under_sky = columns_under_sky(chunk.position, patch.survey);
        patch.nodes.assign(chunk.breezes.size(), outside);
        for (std::size_t place = 0; place < chunk.breezes.size(); ++place) {
            Breeze& breeze = chunk.breezes[place];
            if (breeze.cells == 0) continue;
            const Point corner = corner_of(breeze.block);
            const bool sees_sky =
                (under_sky[corner.y / Breeze::size] >> corner.x & breeze.cells & edges[up]) != 0;
            if (has_woken && sees_sky) breeze.middle = air_.weather.wind;
            patch.nodes[place] = static_cast<int>(lattice_.nodes.size());
            lattice_.nodes.emplace_back(&breeze, chunk.position * chunk_size + corner, sees_sky);
        }
    }

    void add_links(std::size_t index) {
        const WindChunk& chunk = air_.wind[index];
        std::array<const WindChunk*, 4> beside{};
        for (const Side side : sides) beside[side] = air_.wind_in(chunk.position + four_neighbors[side]);
        for (const int first : lattice_.patches[index].nodes) {
            if (first == outside) continue;
            for (const Side side : sides) {
                const Point next = lattice_.nodes[first].corner + four_neighbors[side] * Breeze::size;
                const WindChunk* there = chunk_of(next) == chunk.position ? &chunk : beside[side];
                if (there == nullptr || !world_.grid.bounds().contains(next))
                    link_outside(first, side, next);
                else if (sign_of(side) > 0)
                    link_across(first, side, *there, Breeze::block_of(next));
            }
        }
    }

private:
    /// By row of blocks, at its top. Chunks are asked about down each column in turn.
    std::array<Mask, Breeze::across> columns_under_sky(Point chunk, const Survey& survey) {
        std::array<Mask, Breeze::across> columns{};
        if (!is_windy_) return columns;
        if (chunk.x != next_.x) {
            next_ = {chunk.x, 0};
            unroofed_ = all_bits;
        }
        for (; next_.y < chunk.y && unroofed_ != 0; ++next_.y) unroofed_ &= ~roofed_columns(world_, next_);
        for (int y = 0; y < chunk_size; ++y) {
            if (y % Breeze::size == 0) columns[y / Breeze::size] = unroofed_;
            unroofed_ &= survey.open[y];
        }
        next_.y = chunk.y + 1;
        return columns;
    }

    void link_across(int first, Side side, const WindChunk& there, int block) {
        const Mask own = lattice_.nodes[first].breeze->cells & edges[side];
        Mask lanes = own >> (side == right ? Breeze::size - 1 : Breeze::size * (Breeze::size - 1));
        const std::vector<int>& nodes = lattice_.patches[&there - air_.wind.data()].nodes;
        for (std::size_t place = block; lanes != 0 && place < nodes.size();
             place = std::max<std::size_t>(place + 1, WindChunk::blocks)) {
            const Mask shared = there.breezes[place].block == block ? lanes & there.breezes[place].cells : 0;
            if (shared != 0)
                push_in_place(lattice_.links,
                              {first, nodes[place], side, static_cast<float>(std::popcount(shared))});
            lanes &= ~shared;
        }
    }

    /// The sky is open whatever the edges are, and the weather's wind comes and goes at the sides.
    void link_outside(int first, Side side, Point next) {
        const Node& node = lattice_.nodes[first];
        const Rect bounds = world_.grid.bounds();
        const bool is_open = bounds.contains(next) || side == up || world_.grid.edges() == Edges::Open ||
                             (side != down && node.sees_sky);
        // The world may end within the block.
        const int overhang = side == right ? std::max(0, next.x - bounds.right) : 0;
        const int lanes = std::popcount(node.breeze->cells & edges[side] >> overhang);
        if (is_open && lanes > 0) lattice_.links.push_back({first, outside, side, static_cast<float>(lanes)});
    }

    const World& world_;
    Air& air_;
    Lattice& lattice_;
    bool is_windy_;
    Point next_{-1, 0};  ///< the chunk that `unroofed_` has come down to
    Mask unroofed_ = 0;
};

}  // namespace

void lay_out(World& world, Lattice& lattice, Workers& workers) {
    constexpr std::size_t worth_sharing = 24;
    std::vector<WindChunk>& wind = world.air.wind;
    lattice.patches.resize(wind.size());
    lattice.nodes.clear();
    lattice.links.clear();
    std::vector<std::uint8_t> has_woken(wind.size());
    workers.for_each(wind.size(), worth_sharing, [&](std::size_t index) {
        has_woken[index] = wind[index].breezes.empty() ? 1 : 0;
        survey(world, wind[index].position, lattice.patches[index].survey);
        fit_breezes(wind[index], lattice.patches[index].survey);
    });
    Layout layout(world, lattice);
    for (std::size_t index = 0; index < wind.size(); ++index) layout.add_nodes(index, has_woken[index] != 0);
    for (std::size_t index = 0; index < wind.size(); ++index) layout.add_links(index);
}

}  // namespace scree::wind
