#include "bodies/breaking/shatter.hpp"

#include <queue>
#include <set>

#include "bodies/breaking/cracks.hpp"
#include "bodies/grid/rasterizing.hpp"
#include "bodies/tuning.hpp"

namespace scree {
namespace {

using namespace tuning::breaking;

/// Returns a material's breaking speed in cells a tick, or 0 if no blow breaks it.
float least_speed(const Material& material) {
    return material.indestructible || !material.is_solid()
               ? 0
               : static_cast<float>(material.breaking_speed) / ticks_per_second;
}

/// One side of a blow. Its cells are in the body's bitmap if it is a body, and in the grid if it is terrain.
class Target {
public:
    Target(BodyAccess& world, const Anchor& anchor)
        : world_(world), anchor_(anchor), body_(world.rigid.find_body(anchor.body)) {}

    const Material& material(Point cell) const {
        const MaterialTable& materials = *world_.materials;
        if (body_ != nullptr)
            return materials[has_atom(body_->slots.at(cell)) ? atom_of(world_.grid, *body_, cell).material
                                                             : empty_id];
        const bool is_solid = anchor_.body == Anchor::terrain && world_.grid.bounds().contains(cell) &&
                              world_.matter.is_terrain(cell) && !world_.matter.is_rubble(cell);
        return materials[is_solid ? world_.grid.material(cell) : empty_id];
    }
    const Material& struck() const { return material(anchor_.cell); }
    bool can_break() const {
        return least_speed(struck()) > 0 &&
               (body_ == nullptr || (body_->atom_count >= smallest_breakable && !body_->is_player));
    }
    /// The area of the body's bitmap, which measures the cost of rebuilding it. It is 0 for terrain.
    int area() const { return body_ != nullptr ? body_->slots.size().x * body_->slots.size().y : 0; }

    /// Returns the cells that `energy` is enough to crack, nearest first, and subtracts their cost from
    /// `energy`.
    std::vector<Point> reach(float speed, float farthest, float& energy) const {
        const auto is_farther = [&](Point a, Point b) {
            const auto rank = [&](Point cell) {
                return std::tuple(dot(to_vec(cell - anchor_.cell), to_vec(cell - anchor_.cell)), cell.y,
                                  cell.x);
            };
            return rank(a) > rank(b);
        };
        std::priority_queue<Point, std::vector<Point>, decltype(is_farther)> pending(is_farther);
        pending.push(anchor_.cell);
        std::set<std::pair<int, int>> seen{{anchor_.cell.x, anchor_.cell.y}};
        std::vector<Point> cells;
        while (!pending.empty() && cells.size() < most_cracked && energy > 0) {
            const Point cell = pending.top();
            pending.pop();
            const Material& each = material(cell);
            const float least = least_speed(each);
            if (least == 0 || least >= speed) continue;
            energy -= (body_ != nullptr ? cost_in_body : cost_in_terrain) * each.mass() * least * least / 2;
            cells.push_back(cell);
            for (const Point way : eight_neighbors)
                if (const Point next = cell + way;
                    (body_ != nullptr || length(to_vec(next - anchor_.cell)) <= farthest) &&
                    seen.emplace(next.x, next.y).second)
                    pending.push(next);
        }
        energy = std::max(energy, 0.0F);
        return cells;
    }

    /// Breaks the fragments off, and scatters them at about the speed `burst`. `carried` is the velocity that
    /// pieces of terrain take from the body that passes through them.
    void break_into(std::vector<Fragment> fragments, Vec2 carried, float burst, Random& random) const {
        for (Fragment& fragment : fragments) {
            const Vec2 outward =
                rotated(to_vec(fragment.cells.back() - anchor_.cell), world_.rigid.angle_of(anchor_));
            const Vec2 scatter{random.between(-1, 1), random.between(-1, 1)};
            const float liveliness = fragment.cells.size() == 1 ? 2 : 1;
            fragment.velocity =
                carried * random.between(0.5F, 1) +
                (outward * (1 / std::max(1.0F, length(outward))) + scatter) * (burst * liveliness);
        }
        if (body_ != nullptr) {
            body_->stress.is_harmed = true;
            lift(world_.matter, *body_);
            return remake_body(world_, anchor_.body, fragments);
        }
        for (const Fragment& fragment : fragments) {
            break_off(world_, fragment.cells, {fragment.velocity, random.between(-burst, burst) / 4});
            append(world_.rigid.cuts, fragment.cells);
        }
    }

private:
    BodyAccess& world_;
    Anchor anchor_;
    Body* body_;
};

/// How many more cells may crack in this tick, and how much more bitmap area may be rebuilt.
struct BreakBudget {
    std::size_t cells = most_cracked;
    int area = most_remade;
};

enum class Outcome : std::uint8_t { Holds, Breaks, Waits };

/// Tries to break one side of a blow. The blow waits if the tick has too little budget left for all its damage.
Outcome break_side(BodyAccess& world, const Blow& blow, int side, BreakBudget& budget) {
    const Target target(world, blow.sides[side]);
    if (!target.can_break()) return Outcome::Holds;
    Body* striker = world.rigid.find_body(blow.sides[1 - side].body);
    const float least = least_speed(target.struck());
    const float whole = blow.mass * blow.speed() * blow.speed() / 2;
    const float offered = whole * (1 - least * least / (blow.speed() * blow.speed()));
    const float farthest =
        nearest_crack + (striker != nullptr ? length(to_vec(striker->slots.size())) * crack_reach : 0);

    float left = offered;
    const std::vector<Point> cells = target.reach(blow.speed(), farthest, left);
    if (cells.size() < fewest_cracked) return Outcome::Holds;
    if (cells.size() > budget.cells || budget.area <= 0) return Outcome::Waits;
    budget.cells -= cells.size();
    budget.area -= target.area();

    // Box2D has stopped the striker as if it had hit a wall. The striker gets back the speed that the breaking
    // did not use.
    const float kept = std::sqrt(left / whole) * blow.mass /
                       (blow.mass + target.struck().mass() * static_cast<float>(cells.size()) / 2);
    const float striker_speed = blow.speeds[1 - side];
    if (striker != nullptr && !striker->is_frozen) {
        striker->wake();
        striker->motion.velocity =
            striker->motion.velocity +
            blow.way * ((striker_speed - dot(striker->motion.velocity, blow.way)) * kept);
    }
    Random random = world.clock.random().at(world.rigid.cell_of(blow.sides[side]), Purpose::Break);
    const Vec2 carried = blow.sides[side].on_body() ? Vec2{} : blow.way * (striker_speed * kept);
    world.events.push_back({Event::Kind::Break, *world.materials->find(target.struck().name),
                            world.rigid.cell_of(blow.sides[side]), static_cast<int>(cells.size()),
                            blow.speed()});
    target.break_into(crack(cells, smallest_shard + shard_per_speed * least * least, random), carried,
                      blow.speed() * burst_share, random);
    return Outcome::Breaks;
}

/// The weaker side breaks first. If the two are equally strong, a body breaks before terrain.
Outcome break_either_side(BodyAccess& world, const Blow& blow, BreakBudget& budget) {
    if (blow.speed() <= 0 || blow.mass <= 0) return Outcome::Holds;
    const auto toughness = [&](int side) {
        return std::pair(least_speed(Target(world, blow.sides[side]).struck()), !blow.sides[side].on_body());
    };
    const int weaker = toughness(1) < toughness(0) ? 1 : 0;
    const Outcome outcome = break_side(world, blow, weaker, budget);
    return outcome == Outcome::Holds ? break_side(world, blow, 1 - weaker, budget) : outcome;
}

}  // namespace

void shatter(BodyAccess& world) {
    BreakBudget budget;
    std::vector<Blow>& blows = world.rigid.blows;
    auto next = blows.begin();
    while (next != blows.end() && break_either_side(world, *next, budget) != Outcome::Waits) ++next;
    blows.erase(blows.begin(), next);
}

}  // namespace scree
