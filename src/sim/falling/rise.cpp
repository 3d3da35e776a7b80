#include "sim/falling/chunk_stack.hpp"
#include "sim/falling/columns.hpp"
#include "sim/vector/targets.hpp"

// Highway includes this file again for each vector target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/falling/rise.cpp"
#include <hwy/foreach_target.h>

#include "sim/vector/cell_rows-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace scree::HWY_NAMESPACE {
namespace {

/// The cells of one row, as masks of those that are empty, or hold a gas lighter or heavier than air.
struct GasRow {
    Mask empty;
    Mask light;
    Mask heavy;

    GasRow(const std::uint8_t* materials, const Bands& bands)
        : empty(rows::equal_to(materials, empty_id)),
          light(rows::less_than(materials, bands.first_heavy_gas) & ~empty),
          heavy(rows::less_than(materials, bands.first_flyer) & ~(light | empty)) {}

    Mask gases() const { return light | heavy; }
};

/// Swaps row `y` with the row above wherever the lower gas is the lighter. An empty cell has the density of
/// air.
HWY_INLINE void rise_row(const ChunkStack& stack, const Bands& bands, Random& random, int y) {
    const GasRow lower(stack.materials(y), bands);
    const GasRow upper(stack.materials(y - 1), bands);
    if ((lower.gases() | upper.gases()) == 0) return;

    const Mask lighter = rows::less(stack.materials(y), stack.materials(y - 1));
    const Mask inverted =
        (lower.light & upper.empty) | (lower.empty & upper.heavy) | (lower.gases() & upper.gases() & lighter);
    if (inverted == 0) return;

    // Each swap is random, so that no regular pattern of gaps appears. The chance is 1/2, or 3/4 for a plasma.
    const Mask one_in_two = random.bits();
    const Mask hurried = random.bits() & rows::among(stack.materials(y), bands.plasmas);
    const Mask rising = inverted & (one_in_two | hurried);
    stack.mark_dirty(y, inverted);
    if (rising == 0) return;

    rows::fill_where(rising & lower.gases(), stack.falls(y), longest_wander);
    rows::fill_where(rising & upper.gases(), stack.falls(y - 1), longest_wander);
    swap_atoms(stack, y, y - 1, rising);
    stack.mark_dirty(y - 1, rising);
}

/// Returns whether there may be gas in `wanted_rows` or in the row just above any of them.
bool has_gas(const ChunkStack& stack, const Bands& bands, Mask wanted_rows) {
    if (wanted_rows == 0) return false;
    // The gases have the ids just after empty's. The shift makes those the largest bytes.
    const auto shift = static_cast<std::uint8_t>(-bands.first_flyer);
    const int first = std::max(0, lowest_bit(wanted_rows) - 1);
    return GasRow(stack.materials(-1), bands).gases() != 0 ||
           largest_in_rows(stack.materials(first), highest_bit(wanted_rows) + 1 - first, shift) > shift;
}

void rise_rows(CellAccess& world, Chunk& chunk) {
    const ChunkStack stack(world.grid, chunk);
    const Bands& bands = world.materials->bands();
    Random random = world.clock.random().at(chunk.position, Purpose::Rise);

    for (Mask left = has_gas(stack, bands, chunk.awake_rows) ? chunk.awake_rows : 0; left != 0;
         left &= left - 1)
        rise_row(stack, bands, random, lowest_bit(left));
    // Heavy gas sinks out of a chunk during the sweep of the chunk below. At the bottom of the world there is
    // no such sweep, so this one handles the extra row.
    if (!world.grid.holds_chunk(chunk.position + below)) rise_row(stack, bands, random, chunk_size);
}

}  // namespace
}  // namespace scree::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace scree {

HWY_EXPORT(rise_rows);

void rise_in_chunk(CellAccess& world, Chunk& chunk) {
    HWY_DYNAMIC_DISPATCH(rise_rows)(world, chunk);
}

}  // namespace scree
#endif
