#include "sim/liquid/projection/flow.hpp"
#include "sim/liquid/tuning.hpp"
#include "sim/vector/targets.hpp"

// Highway includes this file again for each vector target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/liquid/projection/forces.cpp"
#include <hwy/foreach_target.h>

#include "sim/liquid/grid/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace scree::liquid::HWY_NAMESPACE {
namespace {

/// A MAC cell that has air but no dry neighbor, as under a roof, would seal that air in. So it is dry.
void dry_hidden_surfaces(MacGrid& grid, Flow& flow) {
    Field& dry_sides = flow.scratch[0];
    dry_sides.prepare(grid.size());
    const auto has_surface = [&](int first) {
        return (grid.segment_of(first).has_air & grid.segment_of(first).has_wet) != 0;
    };
    const auto add_side = [&](auto lanes, int, Side, int face, int other, auto add) HWY_ATTR {
        add(0, lanes(grid.apertures, face) * (lanes(1) - lanes(grid.is_wet, other)));
    };
    for_each_segment(grid, [&](int first) HWY_ATTR {
        if (has_surface(first)) sum_over_sides(grid, first, std::array{&dry_sides}, add_side);
    });
    for_each_segment(grid, [&](int first) HWY_ATTR {
        if (has_surface(first))
            for_each_column(first, [&](auto lanes, int mac, int) HWY_ATTR {
                const auto is_hidden =
                    lanes(grid.has_air, mac) * (lanes(1) - lanes.positive(lanes(dry_sides, mac)));
                lanes.set(grid.is_wet, mac, lanes(grid.is_wet, mac) * (lanes(1) - is_hidden));
            });
        Segment& segment = grid.segments[first / segment_size];
        segment.is_wet = positive_in(grid.is_wet, first);
        segment.is_open = {positive_in(grid.apertures, first),
                           positive_in(grid.apertures, grid.size() + first)};
    });
}

// The check does not see what generic lambdas write.
// NOLINTBEGIN(misc-const-correctness)

/// Sums the apertures of each side. Flow through an opening that is narrower than a wet MAC cell spreads out in
/// it, so the atoms there are slower than the face by the ratio of the two widths.
HWY_INLINE void measure_sides(const MacGrid& grid, int first, Flow& flow, Field& scratch) {
    Field& wet_below = scratch;
    const std::array sums{&flow.apertures[up], &flow.apertures[left], &flow.apertures[right],
                          &flow.apertures[down], &wet_below};
    sum_over_sides(grid, first, sums, [&](auto lanes, int, Side side, int face, int other, auto add) HWY_ATTR {
        add(side, lanes(grid.apertures, face));
        if (side == down) add(sides.size(), lanes(grid.apertures, face) * lanes(grid.is_wet, other));
    });
    for_each_column(first, [&](auto lanes, int mac, int) HWY_ATTR {
        const auto spreads = lanes(grid.is_wet, mac) * (lanes(1) - lanes(flow.touches_body, mac));
        for (const Side side : sides) {
            const auto width =
                hn::Max(lanes(flow.apertures[side], mac), spreads * lanes(grid.edge_cells[side], mac));
            lanes.set(flow.spreading[side], mac, lanes.ratio(lanes.positive(width), width));
        }
        lanes.set(
            flow.is_resting, mac,
            lanes.positive(lanes(flow.is_resting, mac) + lanes(wet_below, mac)) * lanes(flow.has_floor, mac));
    });
}

/// Viscosity diffuses the velocities of the MAC cells: du/dt = nu laplacian(u), in explicit Jacobi sweeps.
void diffuse(const MacGrid& grid, Flow& flow) {
    auto thickest_lanes = WideLanes()(0);
    for_each_cell_in_order(grid, [&](auto lanes, int mac) HWY_ATTR {
        thickest_lanes = hn::Max(thickest_lanes, lanes(flow.viscosity, mac));
    });
    const float thickest = hn::GetLane(hn::MaxOfLanes(WideLanes::Tag(), thickest_lanes));
    const float sweeps =
        std::ceil(std::min(thickest, most_diffused_viscosity) / (block_area * most_diffusion_in_a_sweep));
    if (sweeps == 0) return;

    flow.end_of_rare_values = grid.size();
    Field& conductance = flow.scratch[0];
    grid.prepare_faces(conductance);
    for_each_face(grid, [&](auto lanes, int face, int low, int high, Axis) HWY_ATTR {
        const auto viscosity = hn::Min(hn::Min(lanes(flow.viscosity, low), lanes(flow.viscosity, high)),
                                       lanes(most_diffused_viscosity));
        const auto atoms = hn::Min(lanes(flow.atoms, low), lanes(flow.atoms, high));
        lanes.set(
            conductance, face,
            lanes.positive(lanes(grid.apertures, face)) * viscosity * atoms * lanes(1 / (block_area * sweeps)));
    });
    for (const Axis axis : axes) {
        Field& velocity = flow.scratch[1];
        velocity.prepare(grid.size());
        for_each_cell(grid, [&](auto lanes, int mac)
                                HWY_ATTR { lanes.set(velocity, mac, lanes(flow.velocity[axis], mac)); });
        Field& inflow = flow.scratch[2];
        inflow.prepare(grid.size());
        const auto add_side = [&](auto lanes, int mac, Side, int face, int other, auto add) HWY_ATTR {
            add(0, lanes(conductance, face) * (lanes(velocity, other) - lanes(velocity, mac)));
        };
        for (int sweep = 0; sweep < static_cast<int>(sweeps); ++sweep) {
            for_each_segment(
                grid, [&](int first) HWY_ATTR { sum_over_sides(grid, first, std::array{&inflow}, add_side); });
            for_each_cell(grid, [&](auto lanes, int mac) HWY_ATTR {
                const auto gain = lanes.ratio(lanes(inflow, mac), lanes(flow.atoms, mac));
                lanes.add(velocity, mac, gain);
                lanes.add(flow.gain[axis], mac, gain);
            });
        }
    }
}

// NOLINTEND(misc-const-correctness)

/// The share of its velocity that each MAC cell loses in a tick: to walls, to the viscosity that diffusion has
/// no sweeps for, and to the damping of slow liquid.
HWY_INLINE void find_drag(const MacGrid& grid, int first, const Flow& flow, Field& drag) {
    for_each_column(first, [&](auto lanes, int mac, int) HWY_ATTR {
        const auto across = lanes(flow.velocity[horizontal], mac);
        const auto downward = lanes(flow.velocity[vertical], mac);
        const auto squared_speed = across * across + downward * downward;
        const auto viscosity = lanes(flow.viscosity, mac);
        // This is one over the thickness of the layer that the walls hold back.
        const auto shear = hn::Min(lanes(grid.wall_contact, mac), lanes(1 / thinnest_film));
        const auto friction =
            lanes.choose(lanes(grid.is_slanted, mac), lanes(friction_of_steps), lanes(wall_friction));
        const auto of_walls =
            (friction * hn::Sqrt(squared_speed) + lanes(2) * (lanes(least_viscosity) + viscosity) * shear) *
            shear;
        const auto of_excess = hn::Max(lanes(0), viscosity - lanes(most_diffused_viscosity)) *
                               lanes(1 / (viscous_reach * viscous_reach));
        const auto of_damping = lanes(flow.damping, mac) /
                                (lanes(1) + squared_speed * lanes(1 / (undamped_speed * undamped_speed)));
        lanes.set(drag, mac, of_walls + of_excess * lanes(flow.is_resting, mac) + of_damping);
    });
}

/// One of the two MAC cells of a face.
template <class AnyLanes>
struct End {
    typename AnyLanes::Vector is_wet, has_air, fill, depth, density, is_resting;

    HWY_INLINE End(AnyLanes lanes, const MacGrid& grid, const Flow& flow, int mac)
        : is_wet(lanes(grid.is_wet, mac)),
          has_air(lanes(grid.has_air, mac)),
          fill(lanes(grid.fill, mac)),
          depth(lanes(grid.depth, mac)),
          density(lanes(flow.density, mac)),
          is_resting(lanes(flow.is_resting, mac)) {}
};

/// What acts on a face besides the pressure: its acceleration, and the mass per unit of its area.
template <class AnyLanes>
struct Forcing {
    typename AnyLanes::Vector acceleration, inertia;
};

/// The ghost fluid method (Gibou and others 2002). The air's pressure holds at the free surface, and not at the
/// middle of the dry MAC cell, so only the liquid between the wet middle and the surface is accelerated.
template <class AnyLanes>
HWY_INLINE auto inertia_of(AnyLanes lanes, const End<AnyLanes>& low, const End<AnyLanes>& high,
                           typename AnyLanes::Vector low_part, typename AnyLanes::Vector high_part,
                           typename AnyLanes::Vector least_length) {
    const auto half = lanes(0.5F);
    const auto low_length =
        lanes.choose(low.is_wet, lanes.choose(high.is_wet, half, low_part - half), low_part);
    const auto high_length =
        lanes.choose(high.is_wet, lanes.choose(low.is_wet, half, high_part - half), high_part);
    const auto least = least_length * lanes.choose(low.is_wet, low.density, high.density);
    return lanes(block_size) * hn::Max(low_length * low.density + high_length * high.density, least);
}

template <class AnyLanes>
HWY_INLINE Forcing<AnyLanes> vertical_forcing(AnyLanes lanes, const End<AnyLanes>& upper,
                                              const End<AnyLanes>& lower) {
    // The depth of a MAC cell that has no air is of no account, since walls may leave it any shape.
    const auto lower_part =
        lanes.choose(lower.is_wet, lanes.choose(lower.has_air, lower.depth, lanes(1)), lower.fill);
    const auto upper_part = lanes.choose(upper.is_wet, upper.fill, upper.depth);
    // A film at rest on the floor is not falling.
    const auto falls = lanes.choose(upper.is_wet + lower.is_wet, lanes(1),
                                    (lanes(1) - lower.is_resting) * (lanes(1) - upper.is_resting));
    return {falls * lanes(gravity),
            inertia_of(lanes, upper, lower, upper_part, lower_part, lanes(nearest_surface))};
}

/// Resting liquid in a dry MAC cell has a hydrostatic pressure under its level. That keeps an uneven shore in
/// balance, and makes a film run down the slope of its own surface, as in the shallow water equations.
template <class AnyLanes>
HWY_INLINE Forcing<AnyLanes> horizontal_forcing(AnyLanes lanes, const End<AnyLanes>& on_left,
                                                const End<AnyLanes>& on_right) {
    const auto one = lanes(1);
    // A bank that is higher than the liquid beside it pushes nothing.
    const auto level_of = [&](const End<AnyLanes>& own, const End<AnyLanes>& other) HWY_ATTR {
        return lanes.choose(own.is_resting, own.depth,
                            hn::Min(own.depth * (one - lanes.positive(own.fill)), other.depth));
    };
    const auto is_level = [&](const End<AnyLanes>& end) HWY_ATTR { return end.is_resting * end.has_air; };
    const auto has_level = lanes.positive(is_level(on_left) + is_level(on_right));
    const auto head_of = [&](const End<AnyLanes>& own, const End<AnyLanes>& other) HWY_ATTR {
        return has_level * (one - own.is_wet) * (level_of(own, other) - lanes(0.5F));
    };
    const auto slope = head_of(on_left, on_right) - head_of(on_right, on_left);

    const auto least_length = lanes.choose(has_level, lanes(0.5F), lanes(nearest_surface));
    const auto inertia = inertia_of(lanes, on_left, on_right, on_left.fill, on_right.fill, least_length);
    const auto wet_density = lanes.choose(on_left.is_wet, on_left.density, on_right.density);
    const auto leverage = lanes.choose(on_left.is_wet + on_right.is_wet,
                                       lanes.ratio(lanes(block_size) * wet_density, inertia), one);
    return {lanes(gravity) * slope * leverage, inertia};
}

void force_faces(const MacGrid& grid, Flow& flow) {
    diffuse(grid, flow);
    Field& drag = flow.scratch[0];
    drag.prepare(grid.size());
    prepare_all(flow.apertures, grid.size());
    prepare_all(flow.spreading, grid.size());
    for_each_segment(grid, [&](int first) HWY_ATTR {
        measure_sides(grid, first, flow, drag);
        find_drag(grid, first, flow, drag);
    });
    for (Field* field : {&flow.before, &flow.after, &flow.lightness}) grid.prepare_faces(*field);
    for_each_face(grid, [&](auto lanes, int face, int low, int high, Axis axis) HWY_ATTR {
        const Side forward = high_side(axis);
        const Side back = low_side(axis);
        const auto low_weight = lanes(flow.weights[forward], low);
        const auto high_weight = lanes(flow.weights[back], high);
        const auto low_share = lanes.ratio(low_weight, low_weight + high_weight);
        const auto mean = [&](const Field& field) HWY_ATTR {
            return lanes(field, high) + low_share * (lanes(field, low) - lanes(field, high));
        };
        const auto openness = [&](Side side, int mac) HWY_ATTR {
            return lanes(flow.apertures[side], mac) * lanes(flow.spreading[side], mac);
        };
        const auto is_open = lanes.positive(lanes(grid.apertures, face));
        const auto before =
            lanes.ratio(is_open * (lanes(flow.momenta[forward], low) + lanes(flow.momenta[back], high)),
                        low_weight * openness(forward, low) + high_weight * openness(back, high));

        const End first(lanes, grid, flow, low);
        const End second(lanes, grid, flow, high);
        const auto forcing = axis == vertical ? vertical_forcing(lanes, first, second)
                                              : horizontal_forcing(lanes, first, second);
        // Drag is implicit, so it can stop the liquid but never turn it back.
        const auto kept = is_open / (lanes(1) + mean(drag));
        lanes.set(flow.before, face, before);
        lanes.set(flow.after, face, kept * (before + forcing.acceleration + mean(flow.gain[axis])));
        lanes.set(flow.lightness, face,
                  lanes.ratio(kept * lanes.positive(first.is_wet + second.is_wet), forcing.inertia));
    });
}

}  // namespace
}  // namespace scree::liquid::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace scree::liquid {

HWY_EXPORT(dry_hidden_surfaces);
HWY_EXPORT(force_faces);

void find_free_surfaces(MacGrid& grid, Flow& flow) {
    // The top of a closed world is the sky. Liquid cannot pass it, but falls away from it freely.
    for (int first = segment_size; first < grid.first_layer_end; first += segment_size) {
        if (grid.corner_of(first).y > 0) break;
        for (int mac = first; mac < first + segment_size && grid.corner_of(first).y == 0; ++mac)
            if (flow.momenta[up][mac] + gravity * flow.weights[up][mac] >= 0)
                grid.apertures[grid.size() + mac] = grid.edge_cells[up][mac];
    }
    HWY_DYNAMIC_DISPATCH(dry_hidden_surfaces)(grid, flow);
}

void apply_forces(const MacGrid& grid, Flow& flow) {
    HWY_DYNAMIC_DISPATCH(force_faces)(grid, flow);
}

}  // namespace scree::liquid
#endif
