#include "scree/base/bits.hpp"
#include "scree/base/generic.hpp"
#include "sim/liquid/solver/poisson.hpp"

namespace scree::liquid {
namespace {

using Level = PoissonSolver::Level;
using PoissonRow = PoissonSystem::Row;

/// The fine rows are in order, so each coarse line of rows comes from merging two fine lines.
void find_coarse_rows(const PoissonSystem& fine, Level& level) {
    std::vector<PoissonRow>& rows = level.system.rows;
    rows.clear();
    level.children.clear();
    std::size_t above_candidate = 0;
    const auto add_child = [&](const PoissonRow& child) {
        assert(child.place.x >= 0 && child.place.y >= 0);
        const Point place{child.place.x / 2, child.place.y / 2};
        if (rows.empty() || rows.back().place != place) {
            rows.push_back({.first = (static_cast<int>(rows.size()) + 1) * segment_size, .place = place});
            level.children.emplace_back();
            while (std::pair(rows[above_candidate].place.y, rows[above_candidate].place.x) <
                   std::pair(place.y - 1, place.x))
                ++above_candidate;
            if (PoissonRow& upper = rows[above_candidate]; upper.place == place + above) {
                upper.beneath = rows.back().first;
                rows.back().above = upper.first;
            }
        }
        level.children.back()[child.place.y % 2 * 2 + child.place.x % 2] = child.first;
    };
    const auto end = fine.rows.begin() + static_cast<std::ptrdiff_t>(fine.lattice_rows);
    for (auto even = fine.rows.begin(); even != end;) {
        const int line = even->place.y & ~1;
        const auto middle = std::find_if(even, end, [&](const PoissonRow& row) { return row.place.y != line; });
        const auto last =
            std::find_if(middle, end, [&](const PoissonRow& row) { return row.place.y != line + 1; });
        for (auto odd = middle; even != middle || odd != last;)
            add_child(odd == last || (even != middle && even->place.x <= odd->place.x) ? *even++ : *odd++);
        even = last;
    }
    level.system.lattice_rows = rows.size();
    level.system.size = (static_cast<int>(rows.size()) + 2) * segment_size;
}

}  // namespace

std::size_t coarsen(const PoissonSystem& finest, std::vector<Level>& levels) {
    if (finest.lattice_rows == 0) return 0;
    Rect extent = Rect::sized(finest.rows.front().place, {1, 1});
    for (const PoissonRow& row : std::span(finest.rows).first(finest.lattice_rows))
        extent = extent.joined(Rect::sized(row.place, {1, 1}));
    // The last level has two or three unknowns across.
    const auto depth =
        static_cast<std::size_t>(highest_bit(std::max(extent.width() * segment_size, extent.height())) - 1);
    if (levels.size() < depth) levels.resize(depth);
    for (std::size_t index = 0; index < depth; ++index) {
        const PoissonSystem& fine = index == 0 ? finest : levels[index - 1].system;
        find_coarse_rows(fine, levels[index]);
    }
    return depth;
}

TwistMatrix TwistMatrix::inverse() const {
    // By cofactors, in doubles, since a body's inertia may be a million times its mass.
    const double a = x.linear.x, b = x.linear.y, c = x.angular;
    const double d = y.linear.y, e = y.angular, f = angular.angular;
    const double determinant = a * (d * f - e * e) + b * (c * e - b * f) + c * (b * e - c * d);
    const auto entry = [&](double cofactor) { return static_cast<float>(cofactor / determinant); };
    const float xy = entry(c * e - b * f);
    const float x_angular = entry(b * e - c * d);
    const float y_angular = entry(b * c - a * e);
    return {{{entry(d * f - e * e), xy}, x_angular},
            {{xy, entry(a * f - c * c)}, y_angular},
            {{x_angular, y_angular}, entry(a * d - b * b)}};
}

}  // namespace scree::liquid
