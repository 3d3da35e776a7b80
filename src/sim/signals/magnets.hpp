#pragma once

#include "scree/world/body_finder.hpp"
#include "sim/signals/magnetic_field.hpp"
#include "sim/signals/netlist.hpp"

namespace scree::signals {

/// The magnetic atoms of a body, as a sample of them.
struct Iron {
    struct Sample {
        Vec2 arm;  ///< from the body's center of mass
        float weight = 0;
    };

    Vec2 center;
    float radius = 0;  ///< of a circle around all the samples
    std::vector<Sample> samples;
};

/// Applies the forces of the live magnets during one tick.
class Magnets {
public:
    explicit Magnets(SignalAccess& world) : world_(world) {}

    /// Pulls the magnetic atoms of nearby bodies toward a magnet. If the magnet is on a body, that body gets
    /// the opposite force.
    void pull_iron(const Part& magnet);
    /// Wakes the bodies that a magnet may have been holding, when it is switched off.
    void let_go_of_iron(const Part& magnet);
    /// The magnets that have pulled in this tick.
    std::span<const LiveMagnet> live() const { return live_; }

private:
    /// The indices of the bodies that overlap a box, in order.
    std::vector<std::size_t> bodies_in(Rect box);

    SignalAccess& world_;
    std::vector<LiveMagnet> live_;
    std::vector<std::optional<Iron>> iron_;  ///< by body, for those that a magnet has reached
    std::optional<BodyFinder> finder_;       ///< made for the first magnet that needs it
};

}  // namespace scree::signals
