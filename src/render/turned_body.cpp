#include "render/turned_body.hpp"

namespace scree {
namespace {

/// The weights of a quadratic B-spline for three cells in a row, at an offset from the middle one's center.
std::array<float, 3> spline_weights(float offset) {
    return {(0.5F - offset) * (0.5F - offset) / 2, 0.75F - offset * offset,
            (0.5F + offset) * (0.5F + offset) / 2};
}

struct Sample {
    Point slot;  ///< The nearest slot that has an atom.
    bool is_covered = false;
};

/// Filters the body's shape at a place of its bitmap. An edge that is a staircase in the bitmap would otherwise
/// turn into a row of teeth.
Sample filter_shape(const Body& body, Vec2 place) {
    // This is a little under a half, so that a diagonal line of single cells stays whole.
    constexpr float least_coverage = 0.45F;
    const Point middle = cell_at(place);
    const std::array<float, 3> across = spline_weights(place.x - center_of(middle).x);
    const std::array<float, 3> down = spline_weights(place.y - center_of(middle).y);
    Sample sample;
    float coverage = 0;
    float heaviest = 0;
    Rect{0, 0, 3, 3}.for_each([&](Point at) {
        const Point slot = middle + at - Point{1, 1};
        if (!has_atom(body.slots.at(slot))) return;
        const float weight = across[at.x] * down[at.y];
        coverage += weight;
        if (weight > heaviest) sample.slot = slot;
        heaviest = std::max(heaviest, weight);
    });
    sample.is_covered = coverage >= least_coverage;
    return sample;
}

/// Returns whether a cell is a lone tooth or notch in an edge: unlike its neighbors along the edge and the cell
/// before it, and like the three cells behind it.
bool is_burr(const Raster<Sample>& samples, Point at) {
    const auto is_alike = [&](Point offset) {
        return samples[at + offset].is_covered == samples[at].is_covered;
    };
    return std::ranges::any_of(four_neighbors, [&](Point behind) {
        const Point along{behind.y, behind.x};
        return !is_alike(along) && !is_alike(here - along) && !is_alike(here - behind) && is_alike(behind) &&
               is_alike(behind + along) && is_alike(behind - along);
    });
}

}  // namespace

Raster<std::optional<Point>> sample_turned_body(const Body& body, Rect area) {
    constexpr int margin = 2;
    const Rect around = area.grown(margin);
    const Vec2 turn_back = direction_at(-body.placement.angle);
    const auto is_near_body = [&](Point cell) {
        return std::ranges::any_of(std::array<Point, 5>{{{0, 0}, {-1, -1}, {1, -1}, {-1, 1}, {1, 1}}},
                                   [&](Point offset) { return body.covers(cell + offset); });
    };
    Raster<Sample> samples(around.size());
    std::vector<Point> nearby;
    around.for_each([&](Point cell) {
        if (!is_near_body(cell)) return;
        const Vec2 place =
            center_of(body.placement.pivot) + rotated(to_vec(cell - body.placement.origin), turn_back);
        samples[cell - around.corner()] = filter_shape(body, place);
        if (around.grown(-1).contains(cell)) nearby.push_back(cell - around.corner());
    });
    // Teeth go before notches are filled, or a row in which they alternate would only be inverted.
    for (const bool is_tooth : {true, false})
        for (const Point at : nearby)
            if (samples[at].is_covered == is_tooth && is_burr(samples, at)) samples[at].is_covered = !is_tooth;

    Raster<std::optional<Point>> slots(area.size());
    for (const Point at : nearby)
        if (const Point within = at - Point{margin, margin};
            samples[at].is_covered && slots.bounds().contains(within))
            slots[within] = samples[at].slot;
    return slots;
}

}  // namespace scree
