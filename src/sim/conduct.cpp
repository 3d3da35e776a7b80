#include <utility>

#include "sim/heat.hpp"
#include "sim/vector/targets.hpp"

// Highway includes this file again for each vector target. The loops are plain integer C++, which the
// compiler widens to suit each.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/conduct.cpp"
#include <hwy/foreach_target.h>

#include "sim/vector/cell_rows-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace scree::HWY_NAMESPACE {
namespace {

using Thermals = std::array<Thermal, 256>;

/// A row of a chunk, and the cell beyond each end: cell x is at index x + 1.
struct WideRow {
    std::array<Heat, chunk_size + 2> heat;
    std::array<std::int16_t, chunk_size + 2> conductance;
    std::array<std::int16_t, chunk_size> responsiveness;
    bool all_air;
    void load(const Thermals& thermals, const Cells& cells, int y) {
        const std::uint8_t* materials = cells.row(material_plane, y);
        const std::uint8_t* low = cells.row(heat_low_plane, y);
        const std::uint8_t* high = cells.row(heat_high_plane, y);
        for (int x = 0; x < chunk_size; ++x) heat[x + 1] = static_cast<Heat>(low[x] | high[x] << 8);

        all_air = rows::equal_to(materials, empty_id) == all_bits;
        conductance.fill(0);
        responsiveness.fill(0);
        for_each_material(materials, all_bits,
                          [&](MaterialId id, Mask) HWY_ATTR { fill_in(materials, id, thermals[id]); });
    }

    /// Masks, because the compiler will not widen a choice between a byte and a word.
    HWY_INLINE void fill_in(const std::uint8_t* HWY_RESTRICT materials, MaterialId id, Thermal thermal) {
        for (int x = 0; x < chunk_size; ++x) {
            const auto chosen = static_cast<std::int16_t>(((materials[x] ^ id) - 1) >> 8);
            conductance[x + 1] = static_cast<std::int16_t>(conductance[x + 1] | (chosen & thermal.conductance));
            responsiveness[x] =
                static_cast<std::int16_t>(responsiveness[x] | (chosen & thermal.responsiveness));
        }
    }

    void load_end(int index, const Thermals& thermals, const Cells& cells, Point cell) {
        heat[index] = cells.heat(cell);
        conductance[index] = thermals[cells.material(cell)].conductance;
    }
};

/// The same for both sides of a face, so that heat is conserved. Rounding would keep the smallest
/// differences jittering for ever, so they carry nothing.
HWY_INLINE int inflow(Heat own, std::int16_t own_conductance, Heat other, std::int16_t other_conductance) {
    constexpr int least_difference = 3;
    const auto difference = static_cast<Heat>(other - own);
    const int flow = difference * std::min(own_conductance, other_conductance);
    return std::abs(difference) >= least_difference && std::abs(flow) >= Thermal::least_flow ? flow : 0;
}

/// What flows through one face of each cell of a row, upward or leftward.
using Flows = std::array<int, chunk_size + 1>;

HWY_INLINE void flow_up(const WideRow& upper, const WideRow& lower, Flows& flows) {
    for (int i = 1; i <= chunk_size; ++i)
        flows[i - 1] = inflow(upper.heat[i], upper.conductance[i], lower.heat[i], lower.conductance[i]);
}

HWY_INLINE void flow_left(const WideRow& row, Flows& flows) {
    for (int i = 0; i <= chunk_size; ++i)
        flows[i] = inflow(row.heat[i], row.conductance[i], row.heat[i + 1], row.conductance[i + 1]);
}

/// Returns whether any atom of the row gained or lost heat.
bool conduct_row(const WideRow& row, const Flows& top, const Flows& sides, const Flows& bottom,
                 std::uint32_t noise, Conduction::Row& result) {
    constexpr int early_shift = 8;  // keeps the product within 32 bits
    constexpr int late_shift = Thermal::share_bits - early_shift;
    int flowing = 0;
    for (int x = 0; x < chunk_size; ++x) {
        const int total = bottom[x] - top[x] + sides[x + 1] - sides[x];
        const int change = total / (1 << early_shift) * row.responsiveness[x];
        // Rounding by chance lets a slow trickle add up.
        const auto rounding =
            static_cast<int>((noise * static_cast<std::uint32_t>(2 * x + 1)) >> (32 - late_shift));
        result[x] = static_cast<Heat>(row.heat[x + 1] + ((change + rounding) >> late_shift));
        flowing |= change;
    }
    return flowing != 0;
}

void conduct_rows(const World& world, Conduction::Job& job) {
    const Thermals& thermals = world.materials->thermals();
    const Chunk& chunk = *job.chunk;
    const auto beside = [&](Point offset) -> const Cells& {
        return world.grid.chunk(chunk.position + offset).cells;
    };
    Dice dice = world.dice().at(chunk.position, Purpose::Conduct);
    job.uneven_rows = 0;

    std::array<WideRow, 4> window;  // the last rows loaded, by their number
    const auto wide_row = [&](int y) -> WideRow& { return window[y & 3]; };
    std::array<Flows, 2> tops;  // of the rows, by their number
    Flows sides;
    int loaded_to = -2;
    int known_top = -1;
    for (Mask left = chunk.heated_rows; left != 0; left &= left - 1) {
        const int y = lowest_bit(left);
        for (int next = std::max(loaded_to + 1, y - 1); next <= y + 1; ++next)
            wide_row(next).load(thermals, beside({0, next >> chunk_bits}), next & last_in_chunk);
        loaded_to = y + 1;

        WideRow& row = wide_row(y);
        const auto noise = static_cast<std::uint32_t>(dice.bits());
        if (row.all_air) continue;
        row.load_end(0, thermals, beside({-1, 0}), {last_in_chunk, y});
        row.load_end(chunk_size + 1, thermals, beside({1, 0}), {0, y});
        flow_left(row, sides);
        if (std::exchange(known_top, y + 1) != y) flow_up(wide_row(y - 1), row, tops[y & 1]);
        flow_up(row, wide_row(y + 1), tops[~y & 1]);
        job.uneven_rows |= bit_if(conduct_row(row, tops[y & 1], sides, tops[~y & 1], noise, job.heats[y]), y);
    }
}

void store_row(const Heat* HWY_RESTRICT heats, std::uint8_t* HWY_RESTRICT low,
               std::uint8_t* HWY_RESTRICT high) {
    for (int x = 0; x < chunk_size; ++x) {
        low[x] = static_cast<std::uint8_t>(heats[x]);
        high[x] = static_cast<std::uint8_t>(heats[x] >> 8);
    }
}

MaskSquare store_rows(const MaterialTable& table, const Conduction::Job& job) {
    Cells& cells = job.chunk->cells;
    MaskSquare critical{};
    for (Mask left = job.chunk->heated_rows; left != 0; left &= left - 1) {
        const int y = lowest_bit(left);
        if (has_bit(job.uneven_rows, y))
            store_row(job.heats[y].data(), cells.row(heat_low_plane, y), cells.row(heat_high_plane, y));
        const std::uint8_t* materials = cells.row(material_plane, y);
        const Mask changeable = rows::among(materials, table.bands().changeable) & ~burning_in(cells, y);
        for_each_material(materials, changeable, [&](MaterialId id, Mask same) HWY_ATTR {
            const Thermal& thermal = table.thermals()[id];
            const auto too_hot = static_cast<Heat>(std::min(thermal.hottest + 1, INT16_MAX));
            critical[y] |= same & (colder_than(cells, y, thermal.coldest) | ~colder_than(cells, y, too_hot));
        });
    }
    return critical;
}

}  // namespace
}  // namespace scree::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace scree {

HWY_EXPORT(conduct_rows);
HWY_EXPORT(store_rows);

MaskSquare store_heats(const MaterialTable& materials, const Conduction::Job& job) {
    return HWY_DYNAMIC_DISPATCH(store_rows)(materials, job);
}

void conduct(const World& world, Conduction::Job& job) {
    HWY_DYNAMIC_DISPATCH(conduct_rows)(world, job);
}

}  // namespace scree
#endif
