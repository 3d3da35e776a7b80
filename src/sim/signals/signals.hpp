#pragma once

#include "sim/signals/magnets.hpp"

namespace scree {

/// Works out all circuits. A signal fills its net at once, and takes a tick to pass a gate. All their state is
/// in their atoms.
class Signals {
public:
    explicit Signals(SignalAccess& world) : world_(world) {}

    void run(std::span<Chunk* const> awake);

private:
    /// What a part's atoms are to become.
    struct Verdict {
        bool is_live = false;
        int stage = 0;
    };

    void sort_parts();
    void feed_nets();
    Verdict decide_gate(signals::Part& gate);
    Verdict decide_delay(signals::Part& delay, bool input);
    int count_live(std::span<const int> nets) const;
    void show(signals::Part& part, Verdict verdict, signals::Magnets& magnets);
    void drive_machines(signals::Magnets& magnets);

    SignalAccess& world_;
    signals::Survey survey_;
    signals::Netlist netlist_;
    std::vector<signals::Part>& parts_ = netlist_.parts();
    // Parts, by what they do.
    std::vector<int> feeders_;
    std::vector<int> gates_;
    std::vector<int> conductors_;
    std::vector<int> machines_;
    std::vector<int> portals_;

    std::vector<Verdict> verdicts_;     ///< by part
    std::vector<std::uint8_t> is_fed_;  ///< by net
};

}  // namespace scree
