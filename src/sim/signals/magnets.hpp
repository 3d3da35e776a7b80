#pragma once

#include <deque>
#include <mutex>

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
    Magnets(SignalAccess& world, Workers& workers) : world_(world), workers_(workers) {}

    /// Pulls the magnetic atoms of nearby bodies toward these magnets. If a magnet is on a body, that body gets
    /// the opposite force.
    void pull_iron(std::span<const Part* const> magnets);
    /// Wakes the bodies that a magnet may have been holding, when it is switched off.
    void let_go_of_iron(const Part& magnet);
    /// The magnets that have pulled in this tick.
    std::span<const LiveMagnet> live() const { return live_; }

private:
    /// What one magnet does to one body.
    struct Pull {
        Body* body = nullptr;
        Body* carrier = nullptr;  ///< of the magnet, if it has one
        Twist load;
    };

    /// The indices of the bodies that overlap a box, in order.
    std::vector<std::size_t> bodies_in(Rect box) const;
    /// Fills in `live`, and appends to `pulls`. Threads may call it for different magnets at once.
    void find_pulls(const Part& magnet, LiveMagnet& live, std::vector<Pull>& pulls) const;

    SignalAccess& world_;
    Workers& workers_;
    std::vector<LiveMagnet> live_;
    /// By body. Each is worked out when a magnet first reaches its body.
    mutable std::vector<Iron> iron_;
    mutable std::deque<std::once_flag> has_iron_;
    std::optional<BodyFinder> finder_;  ///< made for the first magnet that needs it
};

}  // namespace scree::signals
