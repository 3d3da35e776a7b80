#pragma once

#include "sim/tuning.hpp"

namespace scree {

/// The momentum of grains that run down a slope, followed column by column with Heim's energy line model. The
/// grains gain velocity head as they descend and lose it to friction, so those from a cliff run far out past
/// its foot.
class Avalanche {
public:
    explicit Avalanche(float friction) : friction_(friction) {}

    /// Moves on by one column, which lies `drop` cells lower. `flux` is the flow, in grains, that the slope
    /// alone would send on. Returns that, or the flow that momentum carries if it is greater.
    float advance(int drop, bool is_on_grains, float flux = 0) {
        const float before = head_;
        const float friction = friction_ * (is_running() ? tuning::powder::running_friction : 1) +
                               tuning::powder::avalanche_drag * head_;
        head_ = std::max(0.0F, head_ + static_cast<float>(drop) - friction);
        bare_columns_ = is_on_grains ? 0 : bare_columns_ + 1;
        if (!is_running()) {
            carried_ = 0;
            return flux;
        }
        // The flow shrinks in proportion to the speed, which is the square root of the head.
        if (head_ < before) carried_ *= std::sqrt(head_ / before);
        return carried_ = std::max(carried_, flux);
    }

    /// Returns whether the grains are fast enough to run. The front may cross no more bare columns in a tick
    /// than its speed, sqrt(2 g head), allows.
    bool is_running() const {
        return head_ > tuning::powder::least_head &&
               static_cast<float>(bare_columns_ * bare_columns_) <= 2 * gravity * head_;
    }

private:
    float friction_;
    /// The velocity head v² / 2g, in cells: the height to which the grains' speed would lift them.
    float head_ = 0;
    float carried_ = 0;
    int bare_columns_ = 0;
};

}  // namespace scree
