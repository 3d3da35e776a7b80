#include "sim/heat.hpp"
#include "sim/vector/targets.hpp"

// Highway includes this file again for each vector target. The loops are plain integer C++, which the
// compiler widens to suit each.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/conduct.cpp"
#include <hwy/foreach_target.h>

#include "sim/vector/rows-inl.hpp"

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

        // Most rows are largely one material, so fill with one and then look up the rest.
        const MaterialId common = materials[chunk_size / 2];
        const Mask others = ~rows::equal_to(materials, common);
        all_air = common == empty_id && others == 0;
        conductance.fill(thermals[common].conductance);
        responsiveness.fill(thermals[common].responsiveness);
        for (Mask left = others; left != 0; left &= left - 1) {
            const int x = lowest_bit(left);
            conductance[x + 1] = thermals[materials[x]].conductance;
            responsiveness[x] = thermals[materials[x]].responsiveness;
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

/// Returns whether any atom of the row gained or lost heat.
bool conduct_row(const WideRow& upper, const WideRow& row, const WideRow& lower, std::uint32_t noise,
                 Conduction::Row& result) {
    constexpr int early_shift = 8;  // keeps the product within 32 bits
    constexpr int late_shift = Thermal::share_bits - early_shift;
    int flowing = 0;
    for (int x = 0; x < chunk_size; ++x) {
        const int i = x + 1;
        const auto from = [&](const WideRow& other, int index) HWY_ATTR {
            return inflow(row.heat[i], row.conductance[i], other.heat[index], other.conductance[index]);
        };
        const int total = from(upper, i) + from(lower, i) + from(row, i - 1) + from(row, i + 1);
        const int change = total / (1 << early_shift) * row.responsiveness[x];
        // Rounding by chance lets a slow trickle add up.
        const auto rounding =
            static_cast<int>((noise * static_cast<std::uint32_t>(2 * x + 1)) >> (32 - late_shift));
        result[x] = static_cast<Heat>(row.heat[i] + ((change + rounding) >> late_shift));
        flowing |= change;
    }
    return flowing != 0;
}

bool has_critical_atom(const Thermals& thermals, const std::uint8_t* materials, const Conduction::Row& heats) {
    Heat coldest = INT16_MAX;
    Heat hottest = INT16_MIN;
    for (const Heat heat : heats) {
        coldest = std::min(coldest, heat);
        hottest = std::max(hottest, heat);
    }
    for (Mask left = ~rows::equal_to(materials, empty_id); left != 0;) {
        const MaterialId id = materials[lowest_bit(left)];
        if (coldest < thermals[id].coldest || hottest > thermals[id].hottest) return true;
        left &= ~rows::equal_to(materials, id);
    }
    return false;
}

void conduct_rows(const World& world, Conduction::Job& job) {
    const Thermals& thermals = world.materials->thermals();
    const Chunk& chunk = *job.chunk;
    const auto beside = [&](Point offset) -> const Cells& {
        return world.grid.chunk(chunk.position + offset).cells;
    };
    Dice dice = world.dice().at(chunk.position, Purpose::Conduct);
    job.uneven_rows = job.critical_rows = 0;

    std::array<WideRow, 4> window;  // the last rows loaded, by their number
    const auto wide_row = [&](int y) -> WideRow& { return window[y & 3]; };
    int loaded_to = -2;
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
        job.uneven_rows |= bit_if(conduct_row(wide_row(y - 1), row, wide_row(y + 1), noise, job.heats[y]), y);
        job.critical_rows |=
            bit_if(has_critical_atom(thermals, chunk.cells.row(material_plane, y), job.heats[y]), y);
    }
}

}  // namespace
}  // namespace scree::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace scree {

HWY_EXPORT(conduct_rows);

void conduct(const World& world, Conduction::Job& job) {
    HWY_DYNAMIC_DISPATCH(conduct_rows)(world, job);
}

}  // namespace scree
#endif
