#include "sim/signals/signals.hpp"

#include <algorithm>

#include "sim/signals/doors.hpp"
#include "sim/signals/dynamos.hpp"
#include "sim/signals/pumps.hpp"
#include "sim/signals/sensors.hpp"
#include "sim/signals/writing.hpp"

namespace scree {
namespace {

/// The stage value that marks a flip-flop whose input was live in the last tick, or a filled cell of a delay.
constexpr int noted_stage = 2;

}  // namespace

void Signals::run(std::span<Chunk* const> awake) {
    fed_wires_ = signals::wires_of_turning_dynamos(world_);
    const CircuitAccess wiring{world_.matter, world_.open_doors, world_.bodies};
    const signals::Change change = survey_.update(wiring, awake, fed_wires_);
    netlist_.update(wiring, survey_, change);
    if (change == signals::Change::Parts) sort_parts();
    signals::Magnets magnets(world_, workers_);
    if (!parts_.empty()) work_parts(magnets);
    magnetic_grains_.update(world_, awake, magnets.live());
}

void Signals::work_parts(signals::Magnets& magnets) {
    // Gates read the sensors' values from this tick, and other gates' values from the last tick.
    for (const int gate : gates_) next_states_[gate].is_live = parts_[gate].is_live;
    Pressures pressures(world_.matter, world_.air, world_.liquid);
    for (const int number : feeders_) {
        const signals::Part& part = parts_[number];
        next_states_[number] = {part.stage > 0 || signals::senses(world_, part, pressures),
                                std::max(part.stage - 1, 0)};
    }
    feed_nets();
    for (const int gate : gates_) next_states_[gate] = decide_gate(parts_[gate]);
    feed_nets();

    for (const int number : conductors_) {
        const signals::Part& part = parts_[number];
        next_states_[number] = {part.conducts && is_fed_[part.net] != 0,
                                part.conducts ? std::max(part.stage - 1, 0) : 0};
    }
    for (const std::vector<int>* list : {&feeders_, &gates_, &conductors_})
        for (const int number : *list) show(parts_[number], next_states_[number], magnets);
    drive_machines(magnets);
}

void Signals::sort_parts() {
    for (std::vector<int>* list : {&feeders_, &gates_, &conductors_, &machines_, &portals_}) list->clear();
    for (int number = 0; number < std::ssize(parts_); ++number) {
        const signals::Part& part = parts_[number];
        if (part.is_feeder())
            feeders_.push_back(number);
        else if (is_gate(part.behavior()))
            gates_.push_back(number);
        else if (!part.material->is_appliance())
            conductors_.push_back(number);
        if (part.material->is_appliance() ||
            is_one_of(part.behavior(), {Behavior::Door, Behavior::Pump, Behavior::Magnet}) || part.open > 0)
            machines_.push_back(number);
        if (part.behavior() == Behavior::Portal) portals_.push_back(number);
    }
    next_states_.assign(parts_.size(), {});
}

void Signals::feed_nets() {
    is_fed_.assign(parts_.size(), 0);
    for (const int number : feeders_) {
        const signals::Part& part = parts_[number];
        bool& is_true = next_states_[number].is_live;
        if (part.behavior() == Behavior::Outlet)
            is_true = std::ranges::any_of(part.partners, [&](int gate) { return next_states_[gate].is_live; });
        if (!is_true && !part.material->powers) continue;
        is_fed_[part.net] = 1;
        for (const int net : part.feeds) is_fed_[net] = 1;
    }
    for (const Anchor& wire : fed_wires_)
        if (const signals::Part* part = netlist_.part_at(survey_, wire); part != nullptr && part->conducts)
            is_fed_[part->net] = 1;
    // A conductor that a spark has jolted powers its net until its stage has counted down.
    for (const int number : conductors_)
        if (const signals::Part& part = parts_[number]; part.conducts && part.stage > 0) is_fed_[part.net] = 1;
}

int Signals::count_live(std::span<const int> nets) const {
    int count = 0;
    for (const int net : nets) count += is_fed_[net];
    return count;
}

Signals::NextState Signals::decide_gate(signals::Part& gate) {
    const int live = count_live(gate.inputs);
    const bool is_reset = count_live(gate.resets) > 0;
    if (gate.behavior() == Behavior::FlipFlop) {
        const bool rises = live > 0 && gate.stage == 0;
        return {!is_reset && gate.is_live != rises, live > 0 ? noted_stage : 0};
    }
    if (is_reset) return {};
    switch (gate.behavior()) {
        case Behavior::And: return {live > 0 && live == std::ssize(gate.inputs)};
        case Behavior::Or: return {live > 0};
        case Behavior::Xor: return {live % 2 == 1};
        case Behavior::Not: return {live == 0};
        case Behavior::Latch: return {gate.is_live || live > 0};
        default: return decide_delay(gate, live > 0);
    }
}

/// A delay fills one of its cells in each tick, and flips its output when it is full. Once started it always
/// finishes, so that no pulse is lost.
Signals::NextState Signals::decide_delay(signals::Part& delay, bool input) {
    if (delay.staged == 0 && input == delay.is_live) return {input};
    if (delay.staged + 1 >= delay.size) return {!delay.is_live};
    signals::stage_one_more(world_, delay, noted_stage);
    return {delay.is_live, noted_stage};
}

/// Writes a part's next state into its atoms, if that changes anything.
void Signals::show(signals::Part& part, NextState next_state, signals::Magnets& magnets) {
    const bool is_filling = part.behavior() == Behavior::Delay && next_state.stage > 0;
    if (is_filling || (part.is_even && part.is_live == next_state.is_live && part.stage == next_state.stage))
        return;
    if (part.behavior() == Behavior::Magnet && part.is_live && !next_state.is_live)
        magnets.let_go_of_iron(part);
    signals::set_state(world_, part,
                       Atom::state_of(next_state.is_live ? Mode::Live : Mode::Plain, next_state.stage));
}

void Signals::drive_machines(signals::Magnets& magnets) {
    signals::Doors doors(world_);
    signals::Pumps pumps(world_, parts_);
    std::vector<const signals::Part*> live_magnets;
    for (const int number : machines_) {
        signals::Part& part = parts_[number];
        if (part.material->is_appliance()) {
            signals::switch_appliance(world_, part, part.inputs.empty() || count_live(part.inputs) > 0);
            continue;
        }
        doors.work(part, part.is_live && part.behavior() == Behavior::Door);
        if (part.is_live && part.behavior() == Behavior::Magnet) live_magnets.push_back(&part);
        if (part.is_live && part.behavior() == Behavior::Pump) pumps.pump(part);
    }
    magnets.pull_iron(live_magnets);
    doors.finish();
    pumps.work_portals(portals_);
}

}  // namespace scree
