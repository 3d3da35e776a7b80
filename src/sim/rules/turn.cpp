#include "sim/rules/rules.hpp"
#include "sim/schedule/work_list.hpp"

namespace scree {

namespace {

/// Runs the rule for a material that acts by itself, such as a creature or a machine.
void behave(View& view) {
    switch (view.material().behavior) {
        case Behavior::Flyer: return fly(view);
        case Behavior::Walker: return walk(view);
        case Behavior::Swimmer: return swim(view);
        case Behavior::Grower: return grow(view);
        case Behavior::Cloner: return clone(view);
        case Behavior::Fan: return blow(view);
        case Behavior::Beamer: return beam(view);
        case Behavior::Thruster: return expel(view);
        case Behavior::ConveyorLeft:
        case Behavior::ConveyorRight: return convey(view);
        case Behavior::Light:
        case Behavior::Radiation:
        case Behavior::Bolt: return set_off(view);
        default: return;
    }
}

/// Applies rules to the atoms of one row, in the row's direction. An atom that has been moved or changed is
/// skipped by later rules, unless the rule that changed it returned `Turn::GoesOn`.
class Turns {
public:
    Turns(View& view, int y, bool leftward)
        : view_(view), moved_(view.home().moved[y]), y_(y), leftward_(leftward) {}

    template <class Rule>
    void give(Mask atoms, Rule rule) {
        while ((atoms &= ~moved_) != 0) {
            const int x = leftward_ ? highest_bit(atoms) : lowest_bit(atoms);
            atoms ^= bit(x);
            view_.focus({x, y_});
            if constexpr (std::is_void_v<decltype(rule(view_))>)
                rule(view_);
            else if (rule(view_) == Turn::GoesOn)
                moved_ &= ~bit(x);
        }
    }

private:
    View& view_;
    Mask& moved_;
    int y_;
    bool leftward_;
};

/// Moves the gas of one row with the wind. All the steps are computed before any is taken, so that the
/// processor need not wait for each move before it starts on the next step.
void ride_together(View& view, Turns& turns, int y, Mask riding) {
    if (riding == 0) return;
    std::array<std::array<int, 2>, chunk_size> steps;
    Mask stepping = 0;
    for_each_bit(riding, [&](int x) {
        view.focus({x, y});
        const Point step = step_of_wind(view);
        steps[x] = {step.x, step.y};
        stepping |= bit_if((step.x | step.y) != 0, x);
    });
    turns.give(stepping, [&](View& each) {
        const auto [across, downward] = steps[within_chunk(each.position()).x];
        ride_wind(each, {across, downward});
    });
}

void run_row(View& view, const WorkList& work, bool leftward) {
    Turns turns(view, work.y, leftward);
    turns.give(work.dousing, douse);
    turns.give(work.smothering, smother);
    turns.give(work.igniting, ignite);
    turns.give(work.kindling, kindle);
    turns.give(work.jolting, jolt_neighbors);
    turns.give(work.sparking, give_sparks);
    turns.give(work.reacting, [](View& each) { return react(each, Charge::Any); });
    turns.give(work.detonating, detonate);
    turns.give(work.shedding, shed_flame);
    turns.give(work.expiring, expire);
    turns.give(work.drying, dry_out);
    turns.give(work.hungering, hunger);
    turns.give(work.giving_off, give_off);
    turns.give(work.behaving, behave);

    turns.give(work.splashing, splash);
    turns.give(work.scouring, scour);
    ride_together(view, turns, work.y, work.riding);
    turns.give(work.billowing, billow);
    turns.give(work.spreading, diffuse);
    turns.give(work.trickling, trickle);
    turns.give(work.seeping, seep);
    turns.give(work.sliding, slide);
}

}  // namespace

void run_rows(View& view, std::int64_t tick) {
    WorkList work;
    for (Mask rows_left = view.home().awake_rows; list_work(view, rows_left, work);)
        run_row(view, work, ((work.y + tick) & 1) != 0);
}

}  // namespace scree
