#include "scree/game/trace.hpp"

#include "game/atom_events.hpp"
#include "game/marks.hpp"

namespace scree {

namespace {

class Follower {
public:
    Follower(Sandbox& sandbox, const Whereabouts& start, const std::function<void(const AtomEvent&)>& tell)
        : world_(sandbox.watch([this](Phase phase) { look(phase); })), tell_(tell) {
        for_each_mark(world_, Scope::Everything, false, [&](const Whereabouts& where, std::uint8_t& mark) {
            if (where.kind != start.kind || where.holder != start.holder || where.cell != start.cell) return;
            mark = mark_bit;
            last_ = observe(world_, where);
        });
    }

    std::optional<Whereabouts> where() const { return last_ ? std::optional(last_->where) : std::nullopt; }

    void look(Phase phase) {
        if (!last_) return;
        const std::optional<Observation> now = find();
        const std::int64_t tick = world_.tick + (phase == Phase::Commands ? 0 : 1);
        for (AtomEvent& event : events_between(world_, phase, *last_, now)) {
            event.tick = last_active_tick_ = tick;
            tell_(event);
        }
        last_ = now;
        if (now && phase == Phase::Rasterize && last_active_tick_ == tick - 1) {
            AtomEvent event = resting_event(world_, *now);
            event.tick = tick;
            tell_(event);
        }
    }

private:
    std::optional<Observation> find() {
        if (atom_of(world_, last_->where).extras.mark == mark_bit) return observe(world_, last_->where);
        std::optional<Observation> found;
        for_each_mark(world_, Scope::Dirty, true,
                      [&](const Whereabouts& where, std::uint8_t&) { found = observe(world_, where); });
        return found;
    }

    World& world_;
    const std::function<void(const AtomEvent&)>& tell_;
    std::optional<Observation> last_;
    std::int64_t last_active_tick_ = -1;
};

/// Replays a take up to the step of `until`, and numbers the atoms in the order in which they appear. `visit`
/// gets each atom's number, its first sighting and its mark, and returns false to stop the replay. Returns the
/// atom that is at `until.where` in the end.
template <class Visit>
Atom number_atoms(const Take& take, const Sighting& until, Workers& workers, Visit visit) {
    Sandbox sandbox(*take.start, workers);
    World& world = sandbox.watch({});
    std::uint64_t count = 0;
    for (std::size_t done = 0;; sandbox.take(take.steps[done++])) {
        bool goes_on = true;
        for_each_mark(world, done == 0 ? Scope::Everything : Scope::Dirty, false,
                      [&](const Whereabouts& where, std::uint8_t& mark) {
                          goes_on = visit(count++, Sighting{done, where}, mark) && goes_on;
                      });
        if (done == until.steps || !goes_on) return atom_of(world, until.where);
    }
}

}  // namespace

std::optional<Whereabouts> atom_at(const World& world, Point cell) {
    if (!world.grid.bounds().contains(cell)) return std::nullopt;
    if (world.grid.material(cell) != empty_id) return Whereabouts{.cell = cell};
    for (int index = 0; index < std::ssize(world.particles); ++index)
        if (cell_at(world.particles[index].position) == cell)
            return Whereabouts{Whereabouts::Kind::Flight, index, cell};
    return std::nullopt;
}

std::optional<Whereabouts> follow_atom(const Take& take, const Sighting& start, std::int64_t more_ticks,
                                       Workers& workers, const std::function<void(const AtomEvent&)>& tell) {
    Sandbox sandbox(*take.start, workers);
    for (const Step& step : std::span(take.steps).first(start.steps)) sandbox.take(step);
    Follower follower(sandbox, start.where, tell);
    for (const Step& step : std::span(take.steps).subspan(start.steps)) {
        sandbox.take(step);
        if (step) follower.look(Phase::Commands);
    }
    for (; more_ticks > 0 && follower.where(); --more_ticks) sandbox.tick();
    return follower.where();
}

/// The simulation cannot run backward. So all atoms are numbered as they appear, and the take is replayed once
/// for each base-128 digit, with that digit of each atom's number as its mark. The marks that arrive at the
/// known sighting spell out the atom's number, and one more replay finds where that number was given out.
std::optional<Sighting> first_sighting(const Take& take, const Sighting& known, Workers& workers) {
    constexpr int digit_bits = 7;
    std::uint64_t number = 0;
    for (std::uint64_t shift = 0, highest = 1; (highest >> shift) != 0; shift += digit_bits) {
        const Atom found =
            number_atoms(take, known, workers, [&](std::uint64_t each, const Sighting&, std::uint8_t& mark) {
                mark = static_cast<std::uint8_t>(mark_bit | (each >> shift));
                highest = each;
                return true;
            });
        if (found.extras.mark < mark_bit) return std::nullopt;
        number |= static_cast<std::uint64_t>(found.extras.mark - mark_bit) << shift;
    }
    std::optional<Sighting> first;
    number_atoms(take, known, workers, [&](std::uint64_t each, const Sighting& sighting, std::uint8_t& mark) {
        mark = mark_bit;
        if (each == number) first = sighting;
        return each < number;
    });
    return first;
}

}  // namespace scree
