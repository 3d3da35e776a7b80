#include "bodies/exchange.hpp"

#include <algorithm>

#include "bodies/body_finder.hpp"
#include "bodies/making.hpp"
#include "bodies/stamping.hpp"
#include "scree/base/cell_walk.hpp"
#include "scree/world/free_cell.hpp"

namespace scree {
namespace {

/// In cells a tick. A slower body pushes liquid aside without a splash.
constexpr float slowest_splash = 1;

/// One body's step from one placement to the next.
class Move {
public:
    Move(World& world, Body& body)
        : world_(world), grid_(world.grid), body_(body), old_(body.placement), old_footprint_(body.footprint) {}

    const Body& body() const { return body_; }

    void leave(const Placement& next) {
        vacated_ = lift(world_, body_);
        body_.placement = next;
        take_contents_along();
    }

    void arrive(Ground& ground) {
        const std::vector<Displaced> pushed = stamp_hidden(world_, body_, ground);
        displaced_.insert(displaced_.end(), pushed.begin(), pushed.end());
    }

    void put_back_displaced() {
        const Bands& bands = world_.materials->bands();
        Dice dice = world_.dice().at(body_.placement.origin, Purpose::Displace);

        for (const Displaced& each : displaced_) {
            const bool enclosed = body_.slots.at(old_.to_local(each.cell)) == Slot::Pocket;
            const Vec2 velocity = body_.velocity_at(center_of(each.cell));
            if (bands.is_liquid(each.atom.material) && !enclosed && fill_wake(each.atom)) continue;
            if (bands.is_liquid(each.atom.material) && !enclosed &&
                spill_at_waterline(each.atom, length(velocity), dice))
                continue;
            const bool flung = bands.is_loose(each.atom.material) && !bands.is_liquid(each.atom.material) &&
                               !enclosed && !each.rested_on_body;
            if (flung)
                fling(each, velocity, dice);
            else
                set_aside(each);
        }
    }

    /// Takes along a particle that the body has run into, or that it would leave behind through a wall.
    void carry(Particle& particle) const {
        const Point cell = cell_at(particle.position);
        if (body_.covers(cell) || would_escape(cell)) particle.position = center_of(carried(cell));
    }

private:
    bool would_escape(Point cell) const {
        return old_footprint_.contains(cell) && body_.slots.at(old_.to_local(cell)) == Slot::Pocket &&
               body_.slots.at(body_.placement.to_local(cell)) == Slot::Outside;
    }

    /// A fast body can step right over what is inside it.
    void take_contents_along() {
        const Point step = body_.placement.origin - old_.origin;
        if (std::abs(step.x) + std::abs(step.y) < 2) return;
        body_.slots.bounds().for_each([&](Point local) {
            if (body_.slots[local] != Slot::Pocket) return;
            const Point cell = old_.to_world(local);
            if (!grid_.bounds().contains(cell) || !world_.materials->bands().is_loose(grid_.material(cell)) ||
                !would_escape(cell))
                return;
            displaced_.push_back({cell, grid_.get(cell)});
            grid_.set(cell, {});
        });
    }

    /// Where something at `cell` would be if it had moved with the body: so on the side that it was on.
    /// Terrain stops it short.
    Point carried(Point cell) const {
        CellWalk walk(center_of(cell), to_vec(body_.placement.to_world(old_.to_local(cell)) - cell));
        while (walk.step()) {
            const Point next = walk.cell();
            if (!grid_.bounds().contains(next) ||
                (world_.materials->bands().is_fixed(grid_.material(next)) && !grid_.is_owned(next)))
                break;
            cell = next;
        }
        return cell;
    }

    bool is_outside(Point cell) const {
        return body_.slots.at(body_.placement.to_local(cell)) == Slot::Outside;
    }

    /// Liquid flows around a body, into the room that it has left behind.
    bool fill_wake(const Atom& atom) {
        const auto is_wet = [&](Point cell) {
            return std::ranges::any_of(std::array{above, Point{-1, 0}, Point{1, 0}}, [&](Point offset) {
                return world_.materials->bands().is_liquid(grid_.material(cell + offset)) &&
                       is_outside(cell + offset);
            });
        };
        // Filling one cell wets the next, so the list is gone through until nothing more fits.
        for (std::size_t tried = 0; tried < vacated_.size() && !wake_is_full_;) {
            next_vacated_ = (next_vacated_ + 1) % vacated_.size();
            const Point cell = vacated_[next_vacated_];
            if (grid_.material(cell) == empty_id && is_outside(cell) && is_wet(cell)) {
                grid_.set(cell, atom);
                return true;
            }
            ++tried;
        }
        wake_is_full_ = true;
        return false;
    }

    /// The free cells on the liquid's surface, close to each side of the body.
    void find_waterline() {
        constexpr int spread = 6;
        const Rect area = body_.footprint.grown(spread).clipped_to(grid_.bounds());
        const Bands& bands = world_.materials->bands();
        waterline_.emplace();
        for (int y = area.top; y < area.bottom; ++y) {
            for (const int side : {-1, 1}) {
                // From the body's own edge outward, so as never to cross a wall.
                Point cell{side < 0 ? area.left : area.right - 1, y};
                while (area.contains(cell) && !body_.covers(cell)) cell.x -= side;
                for (int out = 0; area.contains(cell) && out < spread; ++out) {
                    cell.x += side;
                    if (!area.contains(cell) || !bands.is_liquid(grid_.material(cell))) break;
                    if (y > 0 && grid_.material(cell + above) == empty_id) waterline_->push_back(cell + above);
                }
            }
        }
    }

    bool spill_at_waterline(const Atom& atom, float speed, Dice& dice) {
        if (!waterline_) find_waterline();
        if (waterline_->empty()) return false;
        Point& cell = (*waterline_)[dice.pick(static_cast<int>(waterline_->size()))];
        const bool free = cell.y > 0 && grid_.material(cell) == empty_id;
        if (free && (speed < slowest_splash || dice.one_in(2))) {
            grid_.set(cell, atom);
            if (grid_.material(cell + above) == empty_id) --cell.y;
            return true;
        }
        const float outward = cell.x < body_.placement.origin.x ? -1.0F : 1.0F;
        const Vec2 direction{outward * dice.between(0.05F, 0.6F), -dice.between(0.2F, 0.9F)};
        world_.particles.push_back({atom, center_of(cell), direction * speed});
        return true;
    }

    void fling(const Displaced& grain, Vec2 velocity, Dice& dice) {
        const Vec2 own{0, grain.atom.fall >= fall::slowest ? fall::speed_of(grain.atom.fall) : 0};
        const Vec2 scatter{dice.between(-0.5F, 0.5F), -dice.between(0.2F, 0.7F)};
        const Vec2 thrown = velocity + scatter * std::max(length(velocity), 1.0F);
        world_.particles.push_back({grain.atom, center_of(carried(grain.cell)), thrown});
        // The player shrugs off what falls on them.
        if (body_.is_player) return;
        const float mass = (*world_.materials)[grain.atom.material].mass();
        body_.knock(center_of(grain.cell), (own - velocity) * std::min(mass, body_.mass / 4));
    }

    void set_aside(const Displaced& displaced) {
        const Point cell = carried(displaced.cell);
        if (const std::optional<Point> free = find_free_cell(world_, cell, 0))
            grid_.set(*free, displaced.atom);
        else
            world_.particles.push_back({displaced.atom, center_of(cell), {}, 1});
    }

    World& world_;
    Grid& grid_;
    Body& body_;
    Placement old_;
    Rect old_footprint_;
    std::vector<Point> vacated_;
    std::vector<Displaced> displaced_;
    std::size_t next_vacated_ = 0;
    bool wake_is_full_ = false;
    std::optional<std::vector<Point>> waterline_;
};

/// All leave before any arrives, or bodies that move together would hide one another.
void carry_out(World& world, Ground& ground, std::vector<Move>& moves) {
    BodyFinder finder;
    for (std::size_t index = 0; index < moves.size(); ++index) {
        const Rect before = moves[index].body().footprint;
        moves[index].arrive(ground);
        finder.add(index, before.joined(moves[index].body().footprint));
    }
    for (Particle& particle : world.particles)
        for (const std::size_t index : finder.near(cell_at(particle.position))) moves[index].carry(particle);
    for (Move& move : moves) move.put_back_displaced();
}

}  // namespace

void restamp_bodies(World& world, Ground& ground) {
    std::vector<Move> moves;
    for (Body& body : world.bodies) {
        const Placement next = body.awake ? placement_for(body) : body.placement;
        if (next != body.placement)
            moves.emplace_back(world, body).leave(next);
        else if (body.hidden_count > 0 && world.grid.is_disturbed(body.footprint))
            moves.emplace_back(world, body);
    }
    if (!moves.empty()) carry_out(world, ground, moves);
}

void stamp_new_bodies(World& world, Ground& ground, int last_old_id) {
    std::vector<Move> moves;
    for (Body& body : world.bodies)
        if (body.id > last_old_id) moves.emplace_back(world, body);
    if (!moves.empty()) carry_out(world, ground, moves);
}

}  // namespace scree
