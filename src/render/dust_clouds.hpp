#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <glm/glm.hpp>

#include "scree/world/event.hpp"

namespace scree {

/// The puffs of dust from the latest cracks, the youngest first. They are only drawn, and feed the smoke. The
/// shaders get each as a vec4: the center in x and y, the radius in cells in z, and the age in ticks in w.
class DustClouds {
public:
    /// The ticks for which a crack gives off dust. The dust then drifts and fades as smoke does.
    static constexpr float lifetime = 20;

    DustClouds() { clear(); }

    void clear() { all_.fill({0, 0, 0, lifetime}); }

    /// Adds a puff for an event in which something has cracked. A piece that has only come loose has no speed.
    void note(const Event& event) {
        if (event.kind != Event::Kind::Break || event.speed <= 0) return;
        constexpr float largest_radius = 20;
        std::shift_right(all_.begin(), all_.end(), 1);
        all_.front() = {event.cell.x, event.cell.y,
                        std::min(largest_radius, 5 + std::sqrt(static_cast<float>(event.amount))), 0};
    }

    void age(float ticks) {
        for (glm::vec4& each : all_) each.w = std::min(each.w + ticks, lifetime);
    }

    const std::array<glm::vec4, 12>& all() const { return all_; }

private:
    std::array<glm::vec4, 12> all_;
};

}  // namespace scree
