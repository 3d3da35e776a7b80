#pragma once

#include <algorithm>
#include <array>
#include <glm/glm.hpp>

#include "scree/world/event.hpp"

namespace scree {

/// The shockwaves of the latest blasts, the youngest first. The shaders get each as a vec4: the center in x and
/// y, the radius in cells in z, and the age in ticks in w.
class Shockwaves {
public:
    static constexpr float lifetime = 120;

    Shockwaves() { clear(); }
    void clear() { all_.fill({0, 0, 0, lifetime}); }

    void note(const Event& event) {
        constexpr float least_reach = 5;
        const glm::vec4 blast{event.cell.x, event.cell.y,
                              std::max(least_reach, static_cast<float>(event.amount) * 1.4F), 0};
        // A charge explodes in many parts, which should look like one blast. So a blast that overlaps a young
        // shockwave is merged into it.
        for (glm::vec4& each : all_) {
            if (each.w > 12 || glm::distance(glm::vec2(each), glm::vec2(blast)) > each.z + blast.z) continue;
            each.z = std::max(each.z, blast.z);
            return;
        }
        std::shift_right(all_.begin(), all_.end(), 1);
        all_.front() = blast;
    }

    void age(float ticks) {
        for (glm::vec4& each : all_) each.w = std::min(each.w + ticks, lifetime);
    }

    const std::array<glm::vec4, 4>& all() const { return all_; }

    /// Returns whether a flash or a ring still shows. They last as long as blast.frag has them.
    bool has_flash() const { return all_.front().w <= 30; }

    /// Returns the offset of the camera shake, in cells.
    Vec2 shake() const {
        constexpr float ticks_shaken = 20;
        const glm::vec4& latest = all_.front();
        const float left = std::max(0.0F, 1 - latest.w / ticks_shaken);
        return direction_at(latest.w * 2.4F) * (std::min(2.5F, latest.z / 16) * left * left);
    }

private:
    std::array<glm::vec4, 4> all_;
};

}  // namespace scree
