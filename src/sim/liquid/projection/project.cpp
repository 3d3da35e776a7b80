#include "sim/liquid/projection/flow.hpp"
#include "sim/liquid/tuning.hpp"
#include "sim/vector/targets.hpp"

// Highway includes this file again for each vector target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/liquid/projection/project.cpp"
#include <hwy/foreach_target.h>

#include "sim/liquid/grid/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace scree::liquid::HWY_NAMESPACE {
namespace {

/// The velocity and its change, along one axis, that a MAC cell takes from the faces of wet MAC cells.
struct Extrapolated {
    Field& velocity;
    Field& change;
};

bool has_dry_liquid(const Segment& segment) {
    return (segment.has_wet & ~segment.is_wet) != 0;
}

/// Velocity extrapolation. A dry MAC cell that touches a wet one is its skin, and goes with it: along an axis
/// on which they share a face as that face does, and along the other as the wet MAC cell does.
HWY_INLINE void find_skin(const MacGrid& grid, int first, Flow& flow, const std::array<Extrapolated, 2>& skin) {
    // What comes from a shared face outweighs the rest by far.
    constexpr float weight_of_shared_face = 1024;
    const std::array sums{&flow.scratch[0], &skin[horizontal].velocity, &skin[horizontal].change,
                          &flow.scratch[1], &skin[vertical].velocity,   &skin[vertical].change};
    sum_over_sides(grid, first, sums, [&](auto lanes, int, Side side, int face, int other, auto add) HWY_ATTR {
        const auto weight = lanes(grid.is_wet, other) * lanes(grid.apertures, face);
        const auto add_along = [&](Axis axis, auto times, auto velocity, auto change) HWY_ATTR {
            add(3 * std::size_t{axis}, times);
            add(3 * axis + 1, times * velocity);
            add(3 * axis + 2, times * change);
        };
        const auto after = lanes(flow.after, face);
        add_along(axis_of(side), weight * lanes(weight_of_shared_face), after,
                  after - lanes(flow.before, face));
        const Axis across = other_axis(axis_of(side));
        const auto mean = [&](const SideFields& fields) HWY_ATTR {
            return (lanes(fields[low_side(across)], other) + lanes(fields[high_side(across)], other)) *
                   lanes(0.5F);
        };
        add_along(across, weight, mean(flow.side_velocity), mean(flow.side_change));
    });
    for_each_column(first, [&](auto lanes, int mac, int) HWY_ATTR {
        for (const Axis axis : axes) {
            const auto share = lanes.ratio(lanes(1), lanes(flow.scratch[axis], mac));
            for (Field* field : {&skin[axis].velocity, &skin[axis].change})
                lanes.set(*field, mac, lanes(*field, mac) * share);
        }
        lanes.set(flow.is_skin, mac,
                  lanes.positive(lanes(flow.scratch[0], mac) * lanes(grid.fill, mac)) *
                      (lanes(1) - lanes(grid.is_wet, mac)));
    });
}

/// Skin takes the extrapolated velocity at each of its open sides.
template <class AnyLanes>
HWY_INLINE void follow_wet_neighbors(AnyLanes lanes, int mac, const std::array<Extrapolated, 2>& skin,
                                     Flow& flow) {
    const auto is_skin = lanes(flow.is_skin, mac);
    for (const Side side : sides) {
        const auto follows = is_skin * lanes(flow.apertures[side], mac);
        const Extrapolated& along = skin[axis_of(side)];
        lanes.set(flow.side_velocity[side], mac,
                  lanes.choose(follows, lanes(along.velocity, mac), lanes(flow.side_velocity[side], mac)));
        lanes.set(flow.side_change[side], mac,
                  lanes.choose(follows, lanes(along.change, mac), lanes(flow.side_change[side], mac)));
    }
}

/// A film or a drop may be up against a wall within its block, though the side beyond is open elsewhere.
HWY_INLINE void stop_blocked_films(const Segment& segment, int first, Flow& flow) {
    const Mask films = ~(segment.is_wet | positive_in(flow.is_skin, first));
    for (const Side side : {left, right, down}) {
        for_each_bit(films & segment.is_blocked[side], [&](int column) HWY_ATTR {
            const int mac = first + column;
            const float wall = flow.wall_speeds[side][mac];
            for (const Side end : {side, opposite(side)}) {
                float& velocity = flow.side_velocity[end][mac];
                if (sign_of(side) * (velocity - wall) > 0)
                    flow.side_change[end][mac] += wall - std::exchange(velocity, wall);
            }
        });
    }
}

/// Turns the fluxes through the open sides of a MAC cell into velocities, and gives its closed sides the
/// velocity of their walls. A wall holds wet liquid both ways, but only stops a film or a drop from going into
/// it.
template <class AnyLanes>
HWY_INLINE void finish_sides(AnyLanes lanes, int mac, Axis axis, const MacGrid& grid, Flow& flow) {
    const std::array<Side, 2> ends{low_side(axis), high_side(axis)};
    const auto through = [&](const Field& flux, Side side)
                             HWY_ATTR { return lanes(flux, mac) * lanes(flow.spreading[side], mac); };
    const std::array velocities{through(flow.side_flux[ends[0]], ends[0]),
                                through(flow.side_flux[ends[1]], ends[1])};
    const std::array changes{through(flow.side_change[ends[0]], ends[0]),
                             through(flow.side_change[ends[1]], ends[1])};
    const auto is_wet = lanes(grid.is_wet, mac);
    for (int end = 0; end < 2; ++end) {
        const Side side = ends[end];
        const auto own = lanes.ratio(lanes(flow.momenta[side], mac), lanes(flow.weights[side], mac));
        const auto wall = lanes(flow.wall_speeds[side], mac);
        const auto free = own + lanes(axis == vertical ? gravity : 0);
        const auto stopped = lanes.choose(is_wet, wall, end == 0 ? hn::Max(free, wall) : hn::Min(free, wall));
        const auto is_turned = is_wet * lanes(grid.is_slanted, mac) * lanes(flow.apertures[ends[1 - end]], mac);
        const auto aperture = lanes(flow.apertures[side], mac);
        lanes.set(
            flow.side_velocity[side], mac,
            lanes.choose(aperture, velocities[end], lanes.choose(is_turned, velocities[1 - end], stopped)));
        lanes.set(
            flow.side_change[side], mac,
            lanes.choose(aperture, changes[end], lanes.choose(is_turned, changes[1 - end], stopped - own)));
    }
}

/// Without this, each row of blocks would slide over the next as one piece.
void find_tilts(const MacGrid& grid, Flow& flow) {
    flow.tilt.prepare(grid.size(), grid.first_layer_end);
    const WideLanes lanes;
    const auto across = [&](int mac) HWY_ATTR {
        return lanes(flow.side_velocity[left], mac) + lanes(flow.side_velocity[right], mac);
    };
    const auto is_plain = [&](int mac) HWY_ATTR {
        const auto open = lanes(flow.apertures[left], mac) + lanes(flow.apertures[right], mac);
        return lanes(grid.is_wet, mac) * lanes.positive(open - lanes(2 * block_size - 1));
    };
    for_each_segment(grid, grid.first_layer_end, [&](int first) HWY_ATTR {
        const Segment& segment = grid.segment_of(first);
        for (int column = 0; column < segment_size; column += WideLanes::count) {
            const int mac = first + column;
            const auto is_joined =
                lanes.positive(lanes(flow.apertures[up], mac) * lanes(flow.apertures[down], mac));
            const auto counts = is_joined * is_plain(mac) * is_plain(segment.above + column) *
                                is_plain(segment.beneath + column);
            lanes.set(flow.tilt, mac,
                      counts * (across(segment.beneath + column) - across(segment.above + column)) *
                          lanes(1.0F / (4 * block_size)));
        }
    });
}

/// Gives each side of a segment's MAC cells its flux and its velocity.
HWY_INLINE void find_sides(const MacGrid& grid, int first, Flow& flow) {
    const std::array sums{&flow.side_flux[up],      &flow.side_flux[left],  &flow.side_flux[right],
                          &flow.side_flux[down],    &flow.side_change[up],  &flow.side_change[left],
                          &flow.side_change[right], &flow.side_change[down]};
    sum_over_sides(grid, first, sums, [&](auto lanes, int, Side side, int face, int, auto add) HWY_ATTR {
        const auto aperture = lanes(grid.apertures, face);
        const auto after = lanes(flow.after, face);
        add(side, aperture * after);
        add(sides.size() + side, aperture * (after - lanes(flow.before, face)));
    });
    for_each_column(first, [&](auto lanes, int mac, int) HWY_ATTR {
        finish_sides(lanes, mac, horizontal, grid, flow);
        finish_sides(lanes, mac, vertical, grid, flow);
    });
}

template <class AnyLanes>
HWY_INLINE void find_pic_fraction(AnyLanes lanes, int mac, Flow& flow) {
    const auto across = lanes(flow.side_velocity[left], mac) + lanes(flow.side_velocity[right], mac);
    const auto downward = lanes(flow.side_velocity[up], mac) + lanes(flow.side_velocity[down], mac);
    const auto squared_speed = (across * across + downward * downward) * lanes(0.25F);
    lanes.set(flow.squared_speed, mac, squared_speed);
    const auto of_bulk =
        hn::Min(lanes(pic_fraction), lanes(pic_fraction_at_rest) + squared_speed * lanes(pic_fraction));
    const auto fraction = lanes.choose(lanes(flow.is_skin, mac), lanes(pic_fraction_of_skin), of_bulk);
    // Viscosity also evens out what is finer than the grid.
    lanes.set(flow.pic, mac,
              hn::Min(lanes(most_pic_fraction), fraction + lanes(flow.viscosity, mac) * lanes(0.25F)));
}

void project_faces(const MacGrid& grid, Flow& flow) {
    for_each_face(grid, [&](auto lanes, int face, int low, int high, Axis) HWY_ATTR {
        lanes.add(flow.after, face,
                  lanes(flow.lightness, face) * (lanes(flow.pressure, low) - lanes(flow.pressure, high)));
    });
    for (SideFields* fields : {&flow.side_flux, &flow.side_change, &flow.side_velocity})
        prepare_all(*fields, grid.size());
    prepare_all(flow.scratch, grid.size());
    for (Field* field : {&flow.is_skin, &flow.pic, &flow.squared_speed}) field->prepare(grid.size());
    for_each_segment(grid, [&](int first) HWY_ATTR { find_sides(grid, first, flow); });

    const std::array<Extrapolated, 2> skin{
        {{flow.scratch[2], flow.scratch[3]}, {flow.scratch[4], flow.scratch[5]}}};
    for_each_segment(grid, [&](int first) HWY_ATTR {
        if (has_dry_liquid(grid.segment_of(first)))
            find_skin(grid, first, flow, skin);
        else
            std::fill_n(&flow.is_skin[first], segment_size, 0.0F);
    });
    for_each_segment(grid, [&](int first) HWY_ATTR {
        const Segment& segment = grid.segment_of(first);
        if (has_dry_liquid(segment)) stop_blocked_films(segment, first, flow);
        for_each_column(first, [&](auto lanes, int mac, int) HWY_ATTR {
            if (has_dry_liquid(segment)) follow_wet_neighbors(lanes, mac, skin, flow);
            find_pic_fraction(lanes, mac, flow);
        });
    });
    find_tilts(grid, flow);
}

}  // namespace
}  // namespace scree::liquid::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace scree::liquid {

HWY_EXPORT(project_faces);

void project(const MacGrid& grid, Flow& flow) {
    HWY_DYNAMIC_DISPATCH(project_faces)(grid, flow);
}

}  // namespace scree::liquid
#endif
