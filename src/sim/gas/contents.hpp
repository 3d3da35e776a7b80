#pragma once

#include "sim/gas/pockets.hpp"

namespace scree::gas {

/// Totals over the atoms inside a pocket and on its boundary: their heat, their vapor and their fire. These are
/// the inputs of the gas law.
class Contents {
public:
    Contents(const FluidAccess& world, const Tiles& tiles, Pocket& pocket)
        : world_(world), materials_(*world.materials), pocket_(pocket) {
        const auto passable = [](const Tile& tile, int y) { return tile.passable(y); };
        for (const Span& span : pocket.spans) {
            const Point start = span.tile->origin() + Point{0, span.y};
            empty_cells += std::popcount(span.cells & span.tile->empty[span.y]);
            const Cells& cells = world.grid.chunk(span.tile->position).cells;
            // Grains in the pocket are skipped if their chunk stores no heat, since they would add nothing.
            const Mask telling = cells.has_any(heat_planes) ? all_bits : span.tile->vacant[span.y];
            for_each_bit(span.cells & ~span.tile->empty[span.y] & telling,
                         [&](int x) { count(start + Point{x, 0}); });
            for (const Side side : sides) {
                const int solid_before = solid_faces;
                const Mask edge = edge_of(span, side, tiles, passable);
                for_each_bit(edge, [&](int x) { count(start + Point{x, 0} + four_neighbors[side]); });
                if (side == up) roof_balance_ += 2 * (solid_faces - solid_before) - std::popcount(edge);
            }
        }
        // Fresh gas expands only under a mostly solid roof. A bubble that swelled on its way up would blow a
        // boiler's water into its pipes.
        if (roof_balance_ < 0) fresh_atoms.clear();
        pocket.is_wet = liquid_faces_ > 0;
        pocket.is_vessel = solid_faces > liquid_faces_;
    }

    /// Returns the temperature that the pocket's gas tends toward. It is the mean of the surrounding atoms and
    /// the weather, weighted by conductance.
    float celsius() const {
        const double air = pull_of_air * (pocket_.volume + 1);
        return static_cast<float>(
            (conductance * room_celsius + heats_ / heat_per_degree + air * world_.air.weather.celsius) /
            (conductance + air));
    }

    int empty_cells = 0;
    int solid_faces = 0;
    int vapor_atoms = 0;
    bool has_oxidizer = false;
    std::vector<Point> fresh_atoms;
    double conductance = 0;
    /// The air that fires use up in this tick, and the gas that they give off, both in cells of open air.
    float air_burnt = 0;
    float gas_made = 0;

private:
    void count(Point cell) {
        const Cells& cells = world_.grid.chunk(chunk_of(cell)).cells;
        const Point local = within_chunk(cell);
        const Atom atom{.material = cells.material(local),
                        .state = cells.at(state_plane, local),
                        .heat = cells.heat(local)};
        const Material& material = materials_[atom.material];
        const double weight = materials_.thermals()[atom.material].conductance;
        conductance += weight;
        heats_ += weight * atom.heat;
        solid_faces += materials_.bands().is_fixed(atom.material) ? 1 : 0;
        liquid_faces_ += materials_.bands().is_liquid(atom.material) ? 1 : 0;
        has_oxidizer = has_oxidizer || material.oxidizes;
        if (material.is_gas() && atom.is_fresh())
            fresh_atoms.push_back(cell);
        else if (material.is_vapor())
            ++vapor_atoms;
        if (atom.mode() != Mode::Burning) return;
        const float burnt = 1 / static_cast<float>(material.burning.ticks);
        if (!material.is_gas()) gas_made += burnt * gas_per_atom_burnt;
        if (!material.needs_air()) return;
        air_burnt += burnt * (material.is_gas() ? 1 : air_per_atom_burnt);
        pocket_.burners.push_back(cell);
    }

    const FluidAccess& world_;
    const MaterialTable& materials_;
    Pocket& pocket_;
    int liquid_faces_ = 0;
    /// The number of solid faces in the pocket's roof, minus the number of other faces there.
    int roof_balance_ = 0;
    double heats_ = 0;
};

}  // namespace scree::gas
