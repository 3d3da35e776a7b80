#include "sim/liquid/advection/patch.hpp"
#include "sim/liquid/advection/steps.hpp"

namespace scree::liquid {
namespace {

constexpr int patch_middle = bit_in_patch(here);

/// The 5 x 5 and the 3 x 3 cells around the middle.
constexpr Patch wide_square = Patch{0x1f1f1f1f1f} << 9;
constexpr Patch small_square = Patch{0x070707} << 18;

constexpr auto taken_row = [](const Page& page, int y) { return page.filled[y] | page.wall[y]; };

/// How well an atom would be bound one step from the middle: by its neighbors there, the nearest counting
/// twice, and by being lower.
int binding_at(Patch others, Point step) {
    const int shift = 9 + step.y * 8 + step.x;
    return 4 * (std::popcount(others & wide_square >> 9 << shift) +
                std::popcount(others & small_square >> 9 << shift)) +
           5 * step.y;
}

bool is_fast(const ScratchBuffer& buffer, int source) {
    const Page& page = buffer.page_of(source);
    const Point local = ScratchBuffer::local_of(source);
    return std::abs(page.rise_at(local)) + std::abs(page.left_speeds[local.y][local.x]) >
           to_units(slowest_climb);
}

void step_into_hollow(ScratchBuffer& buffer, Page& page, Point cell, int way) {
    const int index = page.index_of(cell);
    const int source = buffer.sources[index];
    const Point start = ScratchBuffer::local_of(source);
    if (!buffer.is_in(&Tile::liquid, source) || has_bit(buffer.page_of(source).films[start.y], start.x)) return;

    constexpr std::array<Point, 8> steps{
        {{0, 1}, {1, 1}, {-1, 1}, {1, 0}, {-1, 0}, {1, -1}, {-1, -1}, {0, -1}}};
    constexpr int steps_that_do_not_climb = 5;
    const Patch others = patch_around(page, cell, taken_row) & ~bit(patch_middle);
    // Walls bind too, so without this a sheet that has run up one would stay there.
    const auto is_free = [&](Point step) { return !has_bit(others, bit_in_patch(step)); };
    const auto is_wall = [&](Point step) {
        return buffer.sources[buffer.neighbor_of(index, step)] == Marker::wall;
    };
    const auto clings = [&](int side) {
        return is_free({side, 0}) && is_free({side, 1}) && is_free({side, 2}) && is_wall({-side, 0});
    };
    const bool tops_sheet = is_free(above) && (clings(-1) || clings(1));
    Point best = here;
    int strongest = tops_sheet && !is_fast(buffer, source) ? 0 : binding_at(others, here) + 2;
    const auto try_steps = [&](int first, int end) {
        for (const Point each : std::span(steps).subspan(first, end - first)) {
            const Point step{each.x * way, each.y};
            const int binding = binding_at(others, step) * static_cast<int>(is_free(step));
            best = binding > strongest ? step : best;
            strongest = std::max(strongest, binding);
        }
    };
    try_steps(0, steps_that_do_not_climb);
    const Point without_climbing = best;
    try_steps(steps_that_do_not_climb, std::ssize(steps));
    if (best.y < 0 && !is_fast(buffer, source)) best = without_climbing;
    if (best == here) return;
    // A diagonal step must not slip between two walls.
    if (is_wall({best.x, 0}) && is_wall({0, best.y})) return;

    const int target = buffer.neighbor_of(index, best);
    std::swap(buffer.sources[index], buffer.sources[target]);
    page.filled[cell.y] &= ~bit(cell.x);
    buffer.page_of(target).filled[ScratchBuffer::local_of(target).y] |= bit(ScratchBuffer::local_of(target).x);
}

}  // namespace

void smooth_surface(ScratchBuffer& buffer, Page& page, int way) {
    for (int y = 0; y < chunk_size; ++y) {
        if (page.filled[y] == 0) continue;
        const Mask own = taken_row(page, y);
        const Mask over = ~(y > 0 ? taken_row(page, y - 1) : row_of(page, 0, -1, taken_row));
        const Mask under =
            ~(y < last_in_chunk ? taken_row(page, y + 1) : row_of(page, 0, chunk_size, taken_row));
        if ((~own | over | under) == 0) continue;
        const Mask on_left = ~(own << 1 | row_of(page, -1, y, taken_row) >> last_in_chunk);
        const Mask on_right = ~(own >> 1 | row_of(page, 1, y, taken_row) << last_in_chunk);
        // An atom sticks out if it has air on two of its sides.
        Mask exposed =
            page.filled[y] & ((on_left & on_right) | (over & under) | ((on_left | on_right) & (over | under)));
        while (exposed != 0) {
            const int x = way > 0 ? lowest_bit(exposed) : highest_bit(exposed);
            exposed ^= bit(x);
            step_into_hollow(buffer, page, {x, y}, way);
        }
    }
}

}  // namespace scree::liquid
