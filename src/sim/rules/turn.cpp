#include "sim/agenda.hpp"
#include "sim/rules/rules.hpp"

namespace scree {

namespace {

void behave(View& view) {
    switch (view.material().behavior) {
        case Behavior::Flyer: return fly(view);
        case Behavior::Walker: return walk(view);
        case Behavior::Swimmer: return swim(view);
        case Behavior::Grower: return grow(view);
        case Behavior::Cloner: return clone(view);
        case Behavior::Fan: return blow(view);
        default: return;
    }
}

Turn follow_mode(View& view) {
    return view.mode(here) == Mode::Recovering && !view.material().conducts ? dry_out(view)
                                                                            : carry_charge(view);
}

/// Hands out turns along a row. An atom that has been moved or changed has had its turn, unless the rule
/// that changed it says that the turn goes on.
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

}  // namespace

void run_row(View& view, int y, bool leftward) {
    const std::optional<Agenda> agenda = draw_up_agenda(view, y);
    if (!agenda) return;
    Turns turns(view, y, leftward);
    turns.give(agenda->dousing, douse);
    turns.give(agenda->smothering, smother);
    turns.give(agenda->igniting, ignite);
    turns.give(agenda->kindling, kindle);
    turns.give(agenda->powering, charge_neighbors);
    turns.give(agenda->reacting, [](View& each) { return react(each, Charge::Any); });
    turns.give(agenda->detonating, detonate);
    turns.give(agenda->shedding, shed_flame);
    turns.give(agenda->expiring, expire);
    turns.give(agenda->following_mode, follow_mode);
    turns.give(agenda->behaving, behave);

    turns.give(agenda->splashing, splash);
    turns.give(agenda->billowing, billow);
    turns.give(agenda->spreading, spread);
    turns.give(agenda->flowing, flow);
    turns.give(agenda->sliding, slide);
}

}  // namespace scree
