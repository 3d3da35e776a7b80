#include "stress/solids.hpp"

#include "stress/tuning.hpp"

namespace scree::stress {

/// Whether a cell holds liquid, or air that is more than a pore. A pore has matter close by on all four sides.
bool SurfaceLoads::is_open_fluid(Point cell) const {
    const Grid& grid = sources_.matter.grid;
    const Bands& bands = sources_.matter.materials->bands();
    if (!bands.is_airy(grid.material(cell))) return bands.is_liquid(grid.material(cell));
    return std::ranges::any_of(four_neighbors, [&](Point way) {
        for (int step = 1; step <= tuning::stress::widest_pore; ++step)
            if (!bands.is_airy(grid.material(cell + way * step))) return false;
        return true;
    });
}

/// The pressure in a cell, in cells of water. Grains and pores have that of the fluid above them. Otherwise a
/// high pressure would act on some faces of a solid and not on others, and bend it.
float SurfaceLoads::pressure_in(Point cell) {
    const Bands& bands = sources_.matter.materials->bands();
    if (bands.is_airy(sources_.matter.grid.material(cell)) && sources_.air.chambers.empty()) return 0;
    bool has_crossed_solid = false;
    for (const int top = std::max(0, cell.y - tuning::stress::tallest_overburden); cell.y >= top; --cell.y) {
        if (const float pressure = pressures_.at(cell); pressure != 0)
            // Liquid above a solid says nothing about what is under that solid.
            return has_crossed_solid && bands.is_liquid(sources_.matter.grid.material(cell))
                       ? 0
                       : pressure / gravity;
        has_crossed_solid = has_crossed_solid || bands.is_fixed(sources_.matter.grid.material(cell));
        if (is_open_fluid(cell) || (has_crossed_solid && sources_.air.chambers.empty())) break;
    }
    return 0;
}

float SurfaceLoads::weight_of_grains_from(Point cell) const {
    const Matter& matter = sources_.matter;
    const Bands& bands = matter.materials->bands();
    const auto is_resting_grain = [&] {
        const MaterialId id = matter.grid.material(cell);
        return bands.is_loose(id) ? !bands.is_liquid(id) && matter.grid.fall(cell) == fall::resting
                                  : matter.is_rubble(cell);
    };
    float weight = 0;
    for (const int top = std::max(0, cell.y - tuning::stress::tallest_overburden);
         cell.y >= top && is_resting_grain(); --cell.y)
        weight += (*matter.materials)[matter.grid.material(cell)].mass();
    return weight;
}

Vec2 SurfaceLoads::force_from(Point beyond, Vec2 outward) {
    if (!sources_.matter.grid.bounds().contains(beyond)) return {};
    return outward * -pressure_in(beyond) +
           Vec2{0, outward.y < 0 ? weight_of_grains_from(beyond) * -outward.y : 0};
}

TerrainSolids::TerrainSolids(const LoadSources& sources, const StructureState* damage)
    : sources_(sources), damage_(damage), surface_(sources), blocks_(blocks_of(sources.matter.grid.bounds())) {}

TerrainSolids::Survey& TerrainSolids::survey(Point block) {
    if (!blocks_.contains(block)) return beyond_edge_;
    const Point corner = block * block_size;
    Survey& found = surveys_.around(corner)[stress_block::bit_of(block)];
    if (std::exchange(found.is_known, true)) return found;
    ++blocks_surveyed_;

    const Grid& grid = sources_.matter.grid;
    const MaterialTable& materials = *sources_.matter.materials;
    const Chunk& chunk = grid.chunk(chunk_of(corner));
    for (int index = 0; index < stress_block::area; ++index) {
        const Point cell = stress_block::place_of(block, index);
        const Point local = within_chunk(cell);
        const MaterialId id = chunk.cells.material(local);
        if (cell.x >= grid.size().x || cell.y >= grid.size().y) {
            found.fixed |= bit(index);
        } else if (materials.bands().solids.contains(id)) {
            if (has_bit(chunk.owned[local.y], local.x) ||
                chunk.cells.at(heading_plane, local) == landed_as_rubble)
                continue;
            (materials[id].indestructible ? found.fixed : found.solid) |= bit(index);
        } else if (id != empty_id) {
            found.has_grains |= materials.bands().is_loose(id) && !materials.bands().is_liquid(id);
        }
    }
    return found;
}

bool TerrainSolids::is_in_full_square(Point block) {
    constexpr int side = tuning::stress::ground_blocks;
    const auto is_full_from = [&](Point corner) {
        for (int index = 0; index < side * side; ++index)
            if (!survey(corner + Point{index % side, index / side}).is_full()) return false;
        return true;
    };
    for (int index = 0; index < side * side; ++index)
        if (is_full_from(block - Point{index % side, index / side})) return true;
    return false;
}

/// Whether full blocks run from this one straight to something fixed, or down to grains.
bool TerrainSolids::leads_to_support(Point block, Point way) {
    for (int step = 0; step < tuning::stress::longest_ground_run; ++step) {
        const Survey& there = survey(block + way * step);
        if (there.fixed != 0 || (there.has_grains && way == below)) return true;
        if (!there.is_full()) return false;
    }
    return true;
}

/// Thick ground is too strong to break and too large to solve, so it is fixed.
bool TerrainSolids::is_ground(Point block) {
    Survey& own = survey(block);
    if (!own.is_ground)
        own.is_ground = own.is_full() && is_in_full_square(block) &&
                        std::ranges::any_of(std::array<Point, 4>{below, {-1, 0}, {1, 0}, above},
                                            [&](Point way) { return leads_to_support(block, way); });
    return *own.is_ground;
}

Block TerrainSolids::read(Point block) {
    const Survey found = survey(block);
    if (is_ground(block)) return {.fixed = all_bits};
    Block result{found.solid, found.fixed};
    // The full rows at the top of the ground are fixed with it. Otherwise they would join all that stands on
    // them into one island.
    for (Mask row = first_row << (stress_block::area - block_size);
         row != 0 && ((found.solid | found.fixed) & row) == row && is_ground(block + below); row >>= block_size)
        result.fixed |= row;
    result.solid &= ~result.fixed;

    const Cells& cells = sources_.matter.grid.chunk(stress_block::containing(block)).cells;
    const bool has_heat = cells.has_any(heat_planes);
    for_each_bit(result.solid, [&](int index) {
        const Point local = within_chunk(stress_block::place_of(block, index));
        result.materials[index] = cells.material(local);
        if (has_heat) result.heats[index] = cells.heat(local);
    });
    if (const DamagedChunk* record =
            damage_ != nullptr ? damage_->find(stress_block::containing(block)) : nullptr)
        result.solid |= record->lost[stress_block::bit_of(block)] & ~result.fixed;
    return result;
}

void TerrainSolids::load_and_solve(Model& model) const {
    if (model.elements().empty()) return;
    model.add_body_force([](Vector2 /*point*/) { return Vector2{0, 1}; });
    for (const PointLoad& load : sources_.point_loads)
        if (load.body == Anchor::terrain)
            model.add_point_load(Vector2::of(load.point), {Vector2::of(load.force), load.torque});
    model.solve();
}

Block BodySolids::read(Point block) {
    Block result;
    for (int index = 0; index < stress_block::area; ++index) {
        const Point local = stress_block::place_of(block, index);
        if (!has_atom(body_.slots.at(local))) continue;
        const bool is_shown = body_.slots[local] == Slot::InGrid;
        result.solid |= bit(index);
        result.materials[index] = body_.atoms[local].material;
        const Point cell = body_.cells[local];
        result.heats[index] = is_shown
                                  ? sources_.matter.grid.chunk(chunk_of(cell)).cells.heat(within_chunk(cell))
                                  : body_.atoms[local].heat;
    }
    return result;
}

Vec2 BodySolids::force_on_face(Point cell, Point outward) {
    const Vec2 normal = rotated(to_vec(outward), turn_);
    // The grid shows the body rounded, so the nearest cell beyond the face may be the body's own.
    for (const float distance : {1.0F, 2.0F})
        if (const Point beyond = cell_at(center_of(body_.cells[cell]) + normal * distance);
            !body_.covers(beyond))
            return to_bitmap(surface_.force_from(beyond, normal));
    return {};
}

bool BodySolids::load_and_solve(Model& model) const {
    model.add_islands_in(stress_block::containing(body_.central_slot), tuning::stress::largest_body);
    if (!model.frontier().empty()) return false;
    // Gravity is left out, since it accelerates all of a body alike.
    for (const PointLoad& load : sources_.point_loads)
        if (load.body == body_.id)
            model.add_point_load(
                Vector2::of(to_bitmap(load.point - body_.motion.position) + center_of(body_.placement.pivot)),
                {Vector2::of(to_bitmap(load.force)), load.torque});
    model.balance_by_inertia(body_.motion.spin);
    model.solve();
    return true;
}

}  // namespace scree::stress
