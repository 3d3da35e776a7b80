#include <utility>

#include "sim/heat/heat.hpp"
#include "sim/vector/targets.hpp"

// Highway includes this file again for each vector target. The loops are plain integer C++, which the compiler
// vectorizes for each target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/heat/conduct.cpp"
#include <hwy/foreach_target.h>

#include "sim/vector/cell_rows-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace scree::HWY_NAMESPACE {
namespace {

using Thermals = std::array<Thermal, 256>;

/// A value for each cell of a row, and for the cell beyond each end.
template <class Value>
class Padded {
public:
    HWY_INLINE Value& operator[](int x) { return values_[x + margin]; }
    HWY_INLINE Value operator[](int x) const { return values_[x + margin]; }

private:
    static constexpr int margin = 32;  // keeps cell 0 at the start of a vector
    alignas(64) std::array<Value, chunk_size + 2 * margin> values_;
};

/// One row of cells, with its thermal properties unpacked into 16-bit arrays for vectorized loops.
struct WideRow {
    Padded<Heat> heat;
    Padded<std::int16_t> conductance;
    Padded<std::int16_t> responsiveness;
    bool all_air;

    void load(const Thermals& thermals, const Cells& cells, int y, Heat air) {
        const std::uint8_t* materials = cells.row(material_plane, y);
        const Thermal first = thermals[materials[0]];
        load_heats(cells.row(heat_low_plane, y), cells.row(heat_high_plane, y));
        for (int x = 0; x < chunk_size; ++x) {
            conductance[x] = first.conductance;
            responsiveness[x] = first.responsiveness;
        }
        if (air != 0) fill_air(materials, air);
        const Mask others = ~rows::equal_to(materials, materials[0]);
        all_air = others == 0 && materials[0] == empty_id;
        for_each_material(materials, others,
                          [&](MaterialId id, Mask) HWY_ATTR { fill_in(materials, id, thermals[id]); });
        if (cells.has(state_plane))
            for_each_bit(idle_in(cells, y),
                         [&](int x) { responsiveness[x] = thermals[materials[x]].idle_responsiveness; });
    }

    void load_end(int x, const Thermals& thermals, const Cells& cells, int y, Heat air) {
        const Point cell{x & last_in_chunk, y};
        heat[x] = cells.material(cell) == empty_id ? air : cells.heat(cell);
        conductance[x] = thermals[cells.material(cell)].conductance;
    }

private:
    HWY_INLINE void load_heats(const std::uint8_t* HWY_RESTRICT low, const std::uint8_t* HWY_RESTRICT high) {
        for (int x = 0; x < chunk_size; ++x) heat[x] = static_cast<Heat>(low[x] | high[x] << 8);
    }

    HWY_INLINE void fill_air(const std::uint8_t* HWY_RESTRICT materials, Heat air) {
        for (int x = 0; x < chunk_size; ++x)
            heat[x] = static_cast<Heat>(heat[x] + (air & ((materials[x] - 1) >> 8)));
    }

    /// Sets the properties of the cells that hold material `id`. It uses bit masks, because the compiler will
    /// not vectorize a choice between 16-bit values that depends on a byte.
    HWY_INLINE void fill_in(const std::uint8_t* HWY_RESTRICT materials, MaterialId id, Thermal thermal) {
        for (int x = 0; x < chunk_size; ++x) {
            const auto chosen = static_cast<std::int16_t>(((materials[x] ^ id) - 1) >> 8);
            conductance[x] =
                static_cast<std::int16_t>((conductance[x] & ~chosen) | (thermal.conductance & chosen));
            responsiveness[x] =
                static_cast<std::int16_t>((responsiveness[x] & ~chosen) | (thermal.responsiveness & chosen));
        }
    }
};

/// Returns the heat that flows into a cell through one face: min(k, k_other) (T_other - T). Both sides of the
/// face compute the same flow, so heat is conserved. Very small differences carry nothing, or rounding would
/// keep them jittering for ever.
HWY_INLINE int inflow(Heat own, std::int16_t own_conductance, Heat other, std::int16_t other_conductance) {
    constexpr int least_difference = 3;
    const auto difference = static_cast<Heat>(other - own);
    const std::int16_t conductance = std::min(own_conductance, other_conductance);
    // Bit masks vectorize to fewer instructions than conditionals do.
    const auto size = static_cast<std::uint16_t>(std::abs(difference));
    const auto felt = static_cast<Heat>(difference & -static_cast<int>(size >= least_difference));
    const int flow = felt * conductance;
    return flow & -static_cast<int>(std::abs(flow) >= Thermal::least_flow);
}

/// The heat that flows through one face of each cell of a row: upward through the top, or leftward through the
/// left side.
using Flows = Padded<int>;

HWY_INLINE void flow_up(const WideRow& upper, const WideRow& lower, Flows& flows) {
    for (int x = 0; x < chunk_size; ++x)
        flows[x] = inflow(upper.heat[x], upper.conductance[x], lower.heat[x], lower.conductance[x]);
}

HWY_INLINE void flow_left(const WideRow& row, Flows& flows) {
    for (int x = 0; x <= chunk_size; ++x)
        flows[x] = inflow(row.heat[x - 1], row.conductance[x - 1], row.heat[x], row.conductance[x]);
}

/// Computes a row's new temperatures from the flows through its faces. Returns whether any atom gained or lost
/// heat.
bool conduct_row(const WideRow& row, const Flows& top, const Flows& sides, const Flows& bottom,
                 std::uint32_t noise, Conduction::Row& result) {
    constexpr int early_shift = 8;  // keeps the product within 32 bits
    constexpr int late_shift = Thermal::share_bits - early_shift;
    int flowing = 0;
    for (int x = 0; x < chunk_size; ++x) {
        const int total = bottom[x] - top[x] + sides[x + 1] - sides[x];
        const int change = total / (1 << early_shift) * row.responsiveness[x];
        // Stochastic rounding lets flows of less than one unit add up over time.
        const auto rounding =
            static_cast<int>((noise * static_cast<std::uint32_t>(2 * x + 1)) >> (32 - late_shift));
        result[x] = static_cast<Heat>(row.heat[x] + ((change + rounding) >> late_shift));
        flowing |= change;
    }
    return flowing != 0;
}

void conduct_rows(const RuleAccess& world, Conduction::Job& job) {
    const Thermals& thermals = world.materials->thermals();
    const Chunk& chunk = *job.chunk;
    const auto beside = [&](Point offset) -> const Cells& {
        return world.grid.chunk(chunk.position + offset).cells;
    };
    Random random = world.clock.random().at(chunk.position, Purpose::Conduct);
    job.conducting_rows = 0;

    const Heat air = heat_of_air(world);
    /// A ring buffer of the last rows loaded, indexed by the row's number modulo 4.
    std::array<WideRow, 4> window;
    const auto wide_row = [&](int y) -> WideRow& { return window[y & 3]; };
    const Cells& on_left = beside({-1, 0});
    const Cells& on_right = beside({1, 0});
    const auto load = [&](int y) HWY_ATTR {
        WideRow& row = wide_row(y);
        row.load(thermals, y >> chunk_bits == 0 ? chunk.cells : beside({0, y >> chunk_bits}), y & last_in_chunk,
                 air);
        if (row.all_air) return;
        row.load_end(-1, thermals, on_left, y & last_in_chunk, air);
        row.load_end(chunk_size, thermals, on_right, y & last_in_chunk, air);
    };
    /// The flows through the tops of the last two rows, indexed by the parity of the row's number.
    std::array<Flows, 2> tops;
    Flows sides;
    int loaded_to = -2;
    int known_top = -1;
    for (Mask left = chunk.heated_rows; left != 0; left &= left - 1) {
        const int y = lowest_bit(left);
        for (int next = std::max(loaded_to + 1, y - 1); next <= y + 1; ++next) load(next);
        loaded_to = y + 1;

        const WideRow& row = wide_row(y);
        const auto noise = static_cast<std::uint32_t>(random.bits());
        if (row.all_air) continue;
        flow_left(row, sides);
        if (std::exchange(known_top, y + 1) != y) flow_up(wide_row(y - 1), row, tops[y & 1]);
        flow_up(row, wide_row(y + 1), tops[~y & 1]);
        job.conducting_rows |=
            bit_if(conduct_row(row, tops[y & 1], sides, tops[~y & 1], noise, job.heats[y]), y);
        if (air != 0)
            for_each_bit(rows::equal_to(chunk.cells.row(material_plane, y), empty_id),
                         [&](int x) { job.heats[y][x] = 0; });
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
        const bool has_changed = has_bit(job.conducting_rows, y);
        if (has_changed)
            store_row(job.heats[y].data(), cells.row_to_write(heat_low_plane, y),
                      cells.row_to_write(heat_high_plane, y));
        const std::uint8_t* materials = cells.row(material_plane, y);
        const Mask sensitive = rows::among(materials, table.bands().heat_sensitive) & ~burning_in(cells, y);
        for_each_material(materials, sensitive, [&](MaterialId id, Mask same) HWY_ATTR {
            const Thermal& thermal = table.thermals()[id];
            critical[y] |=
                same & (colder_than(cells, y, thermal.coldest) | hotter_than(cells, y, thermal.hottest));
            if (has_changed) job.chunk->dirty[y] |= same & hotter_than(cells, y, thermal.reactive_above);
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

void conduct(const RuleAccess& world, Conduction::Job& job) {
    HWY_DYNAMIC_DISPATCH(conduct_rows)(world, job);
}

}  // namespace scree
#endif
