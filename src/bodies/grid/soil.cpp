#include "bodies/grid/soil.hpp"

#include <limits>
#include <utility>

#include "bodies/tuning.hpp"

namespace scree {
namespace {

/// The ways in which a heap can fail.
enum class Failure : std::uint8_t { Sliding, Heave, Bearing };

/// Returns the next step of a slip line that runs toward the side `ahead`, or `here` if it is blocked. A line
/// that rises does so at 45 degrees, and follows the walls and roofs that it meets.
Point slip_step(const Matter& matter, Point cell, Point ahead, Failure failure) {
    const bool is_open_ahead = !matter.is_firm(cell + ahead);
    if (failure != Failure::Sliding && !matter.is_firm(cell + above))
        return matter.is_firm(cell + ahead + above) ? above : ahead + above;
    return is_open_ahead ? ahead : here;
}

float slip_resistance(const Material& grain, Point step, Failure failure) {
    const float tangent = 256 / static_cast<float>(grain.repose_run);
    if (failure != Failure::Bearing && step.y == 0) return grain.mass() * tangent;
    const float sine = tangent / length({1, tangent});
    const float passive = (1 + sine) / (1 - sine);
    return grain.mass() * passive *
           (failure == Failure::Bearing ? tuning::ploughing::bearing_factor * passive : 1);
}

/// Follows a slip line, and gives up as soon as it resists more than `limit`.
std::optional<SlipLine> trace_slip_line(const Matter& matter, Point cell, Point ahead, Failure failure,
                                        float limit) {
    SlipLine line{{cell}};
    while (holds_grain(matter, cell)) {
        const Point step = slip_step(matter, cell, ahead, failure);
        line.resistance += slip_resistance((*matter.materials)[matter.grid.material(cell)], step, failure);
        if (step == here || line.resistance > limit || line.cells.size() > tuning::ploughing::longest_slip)
            return std::nullopt;
        cell = line.cells.emplace_back(cell + step);
    }
    return line;
}

}  // namespace

bool holds_grain(const Matter& matter, Point cell) {
    if (!matter.grid.bounds().contains(cell)) return false;
    const Bands& bands = matter.materials->bands();
    const MaterialId id = matter.grid.material(cell);
    return bands.is_fixed(id) ? matter.is_rubble(cell) : bands.is_loose(id) && !bands.is_liquid(id);
}

std::optional<SlipLine> weakest_slip_line(const Matter& matter, Point start, Point way) {
    if (matter.is_firm(start)) return std::nullopt;
    std::optional<SlipLine> weakest;
    const auto consider = [&](Point ahead, Failure failure) {
        const float limit = weakest ? weakest->resistance : std::numeric_limits<float>::max();
        if (std::optional<SlipLine> line = trace_slip_line(matter, start, ahead, failure, limit))
            weakest = std::move(line);
    };
    if (way == below) {
        consider({-1, 0}, Failure::Bearing);
        consider({1, 0}, Failure::Bearing);
    } else {
        consider(way, Failure::Heave);
        consider(way, Failure::Sliding);
    }
    return weakest;
}

void push_along(BodyAccess& world, const SlipLine& line, Atom grain, Vec2 velocity) {
    for (const Point cell : std::span(line.cells).first(line.cells.size() - 1)) {
        const Atom next = world.grid.get(cell);
        world.grid.set(cell, std::exchange(grain, next));
    }
    const Point outlet = line.cells.back();
    // A particle knows how to land in a liquid or a gas, and how to leave through an open edge.
    if (velocity == Vec2{} && world.grid.bounds().contains(outlet) && world.grid.material(outlet) == empty_id)
        return world.grid.set(outlet, grain);
    launch(world.particles, {grain, center_of(world.grid.bounds().clamp(outlet)), velocity});
}

}  // namespace scree
