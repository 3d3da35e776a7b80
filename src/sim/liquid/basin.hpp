#pragma once

#include <vector>

#include "sim/liquid/mover.hpp"

namespace scree {

/// One unbroken stretch of a pool's surface, with the dry ground on either side that it could run onto.
struct Basin {
    enum class Kind : std::uint8_t { Wet, Dry, Spillway };

    struct Column {
        int x = 0;
        int bottom = 0;  ///< the lowest cell that liquid has, or would have
        int depth = 0;
        Kind kind = Kind::Wet;
        Span* span = nullptr;

        Point top_cell() const { return {x, bottom - depth + 1}; }
        bool can_give(const Mover& mover) const {
            return (span == nullptr || top_cell().y <= span->bottom) && mover.holds_liquid(top_cell());
        }
    };

    std::vector<Column> columns;  ///< from left to right
    MaterialId cover = empty_id;  ///< the lighter liquid above it; empty under air

    /// Whether the liquid may take this cell.
    bool yields(const Mover& mover, Point cell) const {
        return mover.grid.bounds().contains(cell) &&
               (cover == empty_id ? mover.is_airy(cell) : mover.grid.material(cell) == cover);
    }
};

/// Sets each span's `basin`, and returns the first span of each basin that waves can run in.
std::vector<int> link_basins(const Mover& mover, const Pool& pool);

/// Lays out the basin that starts at span `first`.
void survey_basin(const Mover& mover, const Pool& pool, int first, Basin& basin);

}  // namespace scree
