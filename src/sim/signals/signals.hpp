#pragma once

#include "sim/signals/magnetic_grains.hpp"
#include "sim/signals/magnets.hpp"

namespace scree {

/// The logic simulator for all circuits. A signal fills its net (a group of touching conductors) at once, and
/// takes one tick to pass through a gate. All the state of a circuit is stored in its atoms.
class Signals {
public:
    Signals(SignalAccess& world, Workers& workers)
        : world_(world), workers_(workers), survey_(workers), netlist_(workers) {}

    void run(std::span<Chunk* const> awake);

private:
    /// The state that a part's atoms will have at the end of this tick.
    struct NextState {
        bool is_live = false;
        int stage = 0;
    };

    void sort_parts();
    void work_parts(signals::Magnets& magnets);
    void feed_nets();
    NextState decide_gate(signals::Part& gate);
    NextState decide_delay(signals::Part& delay, bool input);
    int count_live(std::span<const int> nets) const;
    void show(signals::Part& part, NextState next_state, signals::Magnets& magnets);
    void drive_machines(signals::Magnets& magnets);

    SignalAccess& world_;
    Workers& workers_;
    signals::Survey survey_;
    signals::Netlist netlist_;
    signals::MagneticGrains magnetic_grains_;
    std::vector<signals::Part>& parts_ = netlist_.parts();
    // The indices of the parts, grouped by function.
    std::vector<int> feeders_;
    std::vector<int> gates_;
    std::vector<int> conductors_;
    std::vector<int> machines_;
    std::vector<int> portals_;

    std::vector<Anchor> fed_wires_;       ///< the wires of the dynamos that are turning
    std::vector<NextState> next_states_;  ///< by part
    std::vector<std::uint8_t> is_fed_;    ///< by net
};

}  // namespace scree
