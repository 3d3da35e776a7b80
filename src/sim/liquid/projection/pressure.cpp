#include "sim/liquid/projection/pressure.hpp"
#include "sim/liquid/tuning.hpp"

namespace scree::liquid {
namespace {

/// Liquid that has never been solved starts from the weight of what is above it, which is exact for a level
/// pool.
void guess_hydrostatic(const LiquidState& state, const MacGrid& grid, Flow& flow) {
    std::vector<std::optional<bool>> is_new(grid.starts.size());
    for (int first = segment_size; first < grid.first_layer_end; first += segment_size) {
        const Segment& segment = grid.segment_of(first);
        std::optional<bool>& is_due = is_new[segment.tile->index];
        if (!is_due) is_due = segment.tile->is_wet && state.find(segment.tile->position) == nullptr;
        if (!*is_due) continue;
        for (int mac = first; mac < first + segment_size; ++mac) {
            const int upper = segment.above + mac - first;
            const int face = grid.size() + mac;
            if (grid.is_wet[mac] == 0 || flow.has_floor[mac] == 0) continue;
            flow.pressure[mac] = flow.lightness[face] > 0
                                     ? grid.is_wet[upper] * flow.pressure[upper] +
                                           (flow.after[face] - flow.before[face]) / flow.lightness[face]
                                     : grid.is_wet[mac - 1] * flow.pressure[mac - 1];
        }
    }
}

}  // namespace

void PressureSolver::recall(const LiquidState& state, const Tiles& tiles, const MacGrid& grid,
                            Field& pressures) {
    pressures.reset(grid.size());
    for (const Tile* tile : tiles.wet()) {
        const LiquidChunk* record = state.find(tile->position);
        if (record == nullptr) continue;
        grid.for_each_segment(*tile, [&](int first) {
            const int first_block = grid.segment_of(first).top / block_size * segment_size;
            std::copy_n(&record->pressures[first_block], segment_size, &pressures[first]);
        });
        for (const LiquidChunk::Piece& piece : record->pieces) {
            if (piece.cells == 0) continue;
            const Point corner = Point{piece.block % segment_size, piece.block / segment_size} * block_size;
            // A piece that has joined the rest of its block has no pressure of its own any more.
            const int mac = grid.mac_at(*tile, corner + place_in_block(lowest_bit(piece.cells)));
            if (mac >= grid.first_layer_end ||
                (mac != 0 && grid.segment_of(mac).next_layer != 0 &&
                 (grid.cells_of(&Segment::cells, mac) & ~BlockMask{piece.cells}) == 0))
                pressures[mac] = piece.pressure;
        }
    }
}

void PressureSolver::list_rows(const MacGrid& grid) {
    system_.rows.clear();
    system_.lattice_rows = 0;
    for (int first = segment_size; first < grid.size() - segment_size; first += segment_size) {
        const Segment& segment = grid.segment_of(first);
        if (segment.is_wet == 0) continue;
        system_.rows.push_back({first,
                                segment.above,
                                segment.beneath,
                                {segment.tile->position.x, grid.corner_of(first).y / block_size}});
        if (first < grid.first_layer_end) ++system_.lattice_rows;
    }
}

/// A pocket's volume grows by `softness` for each unit that its pressure falls. One that has no gas to tell its
/// pressure keeps its volume, and starts from `guess`.
int PressureSolver::unknown_of(gas::Pocket& pocket, float guess) {
    if (pocket.is_open || pocket.unknown != none) return pocket.unknown;
    const int unknown = pocket.unknown = next_unknown_++;
    assert(unknown < system_.size && pocket.softness > 0);
    unknowns_[unknown] = pocket.chamber && !pocket.is_drawn_in_liquid ? pocket.pressure : guess;
    system_.diagonal[unknown] = pocket.softness;
    system_.right_side[unknown] = pocket.softness * unknowns_[unknown];
    return unknown;
}

void PressureSolver::add_surface(const MacGrid& grid, std::span<const SurfaceFace> surface, const Flow& flow,
                                 std::span<gas::Pocket> pockets) {
    for (const auto [face, wet, dry] : surface) {
        gas::Pocket& pocket = pockets[grid.air[dry]];
        if (pocket.is_open || grid.is_wet[wet] == 0) continue;
        const int unknown = unknown_of(pocket, flow.pressure[wet]);
        const float aperture = grid.apertures[face];
        const float weight = aperture * flow.lightness[face];
        const bool is_wet_low =
            face < 2 * grid.size() ? wet < dry : grid.sparse_faces[face - 2 * grid.size()].low == wet;
        system_.entries.push_back({wet, unknown, weight});
        system_.diagonal[unknown] += weight;
        system_.right_side[unknown] += (is_wet_low ? aperture : -aperture) * flow.after[face];
        pocket.moving_wall += aperture;
    }
}

void PressureSolver::add_bodies(const MacGrid& grid, std::span<gas::Pocket> pockets,
                                std::span<const CoupledBody> bodies) {
    system_.bodies.clear();
    for (const CoupledBody& body : bodies) {
        if (!body.is_awake) continue;
        PoissonSystem::Body& own = system_.bodies.emplace_back();
        own.inverse_mass = body.inverse_mass;
        for (const auto& [mac, area] : body.wet_patches)
            if (grid.is_wet[mac] > 0) own.patches.push_back({mac, area});
        for (const auto& [air, area] : body.air_patches) {
            gas::Pocket& pocket = pockets[air];
            const int unknown = pocket.chamber ? unknown_of(pocket, 0) : pocket.unknown;
            if (unknown == none) continue;
            own.patches.push_back({unknown, area});
            pocket.moving_wall += std::abs(area.linear.x) + std::abs(area.linear.y);
        }
        for (const auto& [unknown, area] : own.patches) system_.right_side[unknown] -= dot(area, body.motion);
    }
}

void PressureSolver::solve(const LiquidState& state, const MacGrid& grid, std::span<const SurfaceFace> surface,
                           Flow& flow, std::span<gas::Pocket> pockets, std::span<const CoupledBody> bodies) {
    guess_hydrostatic(state, grid, flow);
    next_unknown_ = grid.size();
    system_.size = grid.size() + static_cast<int>(pockets.size()) + 2 * segment_size;
    for (Field* field : {&system_.to_left, &system_.to_above, &system_.diagonal, &system_.grounding,
                         &system_.right_side, &unknowns_})
        field->prepare(system_.size, grid.size() - segment_size);
    system_.entries.clear();
    assemble_grid(grid, flow, system_, unknowns_);
    list_rows(grid);
    add_surface(grid, surface, flow, pockets);
    add_bodies(grid, pockets, bodies);
    for (int first = grid.size(); first < next_unknown_; first += segment_size)
        system_.rows.push_back({.first = first});

    // The energy of the error is twice the kinetic energy of the wrong velocities that it would leave.
    solver_.solve(system_, unknowns_, 2.0 * block_area * sum_allowed_errors(grid, flow), most_iterations);
    take_solution(grid, unknowns_, flow);
    for (gas::Pocket& pocket : pockets) {
        const bool is_solved =
            pocket.unknown != none && std::abs(unknowns_[pocket.unknown]) < largest_liquid_pressure;
        pocket.solved_pressure = is_solved ? unknowns_[pocket.unknown] : pocket.is_open ? 0 : pocket.pressure;
    }
    for (int first = segment_size; first < grid.size() && pockets.size() > 1; first += segment_size) {
        const Segment& segment = grid.segment_of(first);
        for_each_bit((segment.has_air | segment.has_wet) & ~segment.is_wet, [&](int column) {
            if (const int mac = first + column; flow.is_asleep[mac] == 0)
                flow.pressure[mac] = pockets[grid.air[mac]].solved_pressure;
        });
    }
}

void PressureSolver::store(const Tiles& tiles, const MacGrid& grid, const Pools& pools, const Flow& flow,
                           LiquidState& state) {
    Field& pressures = unknowns_;
    find_pressures_to_store(grid, flow, pressures);
    std::vector<std::uint8_t> has_awake(tiles.listed().size());
    for (const Run& run : pools.runs)
        if (pools.all[run.pool].is_awake) has_awake[grid.segment_of(run.first).tile->index] = 1;
    for (const Tile* tile : tiles.wet()) {
        if (has_awake[tile->index] == 0) continue;
        LiquidChunk& record = state.claim(tile->position);
        record.pressures = {};
        record.pieces.clear();
        grid.for_each_segment(*tile, [&](int first) {
            const int first_block = grid.segment_of(first).top / block_size * segment_size;
            if (first < grid.first_layer_end)
                return void(std::copy_n(&pressures[first], segment_size, &record.pressures[first_block]));
            for_each_bit(grid.segment_of(first).has_wet, [&](int column) {
                const auto cells = static_cast<std::uint16_t>(grid.cells_of(&Segment::cells, first + column));
                record.pieces.push_back({first_block + column, cells, pressures[first + column]});
            });
        });
    }
}

}  // namespace scree::liquid
