#include "bodies/grid/fins.hpp"

#include <algorithm>
#include <limits>

#include "bodies/tuning.hpp"

namespace scree {
namespace {

/// Returns the middles of the filled cells that end a row or a column of filled cells.
std::vector<Vec2> rim_of(const Bitmap& shape) {
    std::vector<Vec2> rim;
    shape.bounds().for_each([&](Point cell) {
        if (shape[cell] != 0 &&
            std::ranges::any_of(four_neighbors, [&](Point side) { return shape.at(cell + side) == 0; }))
            rim.push_back(center_of(cell));
    });
    return rim;
}

/// Returns the principal axis of the points along which they are more skewed. A shape has no skew across its
/// line of symmetry, so this is that line even if the fins make the shape wider than it is long.
/// Returns nothing for a shape with no skew, such as a plank or a rotor, which has neither nose nor tail.
///
/// The covariance [xx xy; xy yy] has the greater eigenvalue (xx + yy) / 2 + sqrt(((xx - yy) / 2)² + xy²). The
/// skew is the sum of p |p|² over the points p, measured from their mean.
std::optional<Vec2> axis_of_symmetry(std::span<const Vec2> points) {
    Vec2 mean;
    for (const Vec2 point : points) mean = mean + point;
    mean = mean * (1 / static_cast<float>(points.size()));
    float xx = 0;
    float xy = 0;
    float yy = 0;
    Vec2 skew;
    float greatest_skew = 0;
    for (const Vec2 point : points) {
        const Vec2 p = point - mean;
        xx += p.x * p.x;
        xy += p.x * p.y;
        yy += p.y * p.y;
        skew = skew + p * dot(p, p);
        greatest_skew += length(p) * dot(p, p);
    }
    if (length(skew) <= tuning::flight::least_skew * greatest_skew) return std::nullopt;
    const float excess = std::abs(xx - yy) / 2 + length({(xx - yy) / 2, xy});
    if (excess == 0) return std::abs(skew.x) > std::abs(skew.y) ? Vec2{1, 0} : Vec2{0, 1};
    const Vec2 major = (xx >= yy ? Vec2{excess, xy} : Vec2{xy, excess}) * (1 / length({excess, xy}));
    return std::abs(dot(skew, major)) >= std::abs(cross(skew, major)) ? major : Vec2{-major.y, major.x};
}

/// A slice of a shape across its axis, one cell thick, with the least and greatest offsets of its cells.
struct Slice {
    float along = 0;
    float low = std::numeric_limits<float>::max();
    float high = std::numeric_limits<float>::lowest();

    bool is_empty() const { return low > high; }
    float span() const { return high - low + 1; }
};

std::vector<Slice> slices_of(std::span<const Vec2> rim, Vec2 center, Vec2 axis, float radius) {
    std::vector<Slice> slices(static_cast<std::size_t>(2 * radius) + 1);
    for (const Vec2 point : rim) {
        const float along = dot(point - center, axis);
        const float across = cross(axis, point - center);
        Slice& slice = slices[static_cast<std::size_t>(along + radius)];
        slice = {along, std::min(slice.low, across), std::max(slice.high, across)};
    }
    std::erase_if(slices, [](const Slice& slice) { return slice.is_empty(); });
    return slices;
}

}  // namespace

std::vector<BodySurface::Fin> find_fins(const Bitmap& shape, Vec2 center) {
    using namespace tuning::flight;
    const std::vector<Vec2> rim = rim_of(shape);
    const std::optional<Vec2> found = rim.empty() ? std::nullopt : axis_of_symmetry(rim);
    if (!found) return {};
    const Vec2 axis = *found;
    float radius = 0;
    for (const Vec2 point : rim) radius = std::max(radius, std::abs(dot(point - center, axis)) + 1);
    std::vector<Slice> slices = slices_of(rim, center, axis, radius);
    std::ranges::stable_sort(slices, {}, &Slice::span);
    const float hull = slices[slices.size() / 2].span();

    std::vector<BodySurface::Fin> fins;
    for (const float end : {-1.0F, 1.0F}) {
        float area = 0;
        float moment = 0;
        for (const Slice& slice : slices) {
            if (slice.along * end <= 0 || slice.span() <= least_fin_span * hull + 1) continue;
            area += slice.span() - hull;
            moment += (slice.span() - hull) * slice.along;
        }
        if (area > 0) fins.push_back({axis * (moment / area), {-axis.y, axis.x}, fin_chord * std::sqrt(area)});
    }
    return fins;
}

}  // namespace scree
