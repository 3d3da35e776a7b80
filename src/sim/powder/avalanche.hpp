#pragma once

#include "sim/tuning.hpp"

namespace scree {

/// Grains on their way down a slope, column by column. They gain what they fall and lose what friction takes,
/// so those from a cliff run far out past its foot (Heim's energy line).
class Avalanche {
public:
    explicit Avalanche(float friction) : friction_(friction) {}

    /// `flux` is what the slope alone would send on. Returns that, or what their momentum carries if it is
    /// more.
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
        // As they slow down, they thin out.
        if (head_ < before) carried_ *= std::sqrt(head_ / before);
        return carried_ = std::max(carried_, flux);
    }

    /// Its front crosses bare ground no faster than its speed.
    bool is_running() const {
        return head_ > tuning::powder::least_head &&
               static_cast<float>(bare_columns_ * bare_columns_) <= 2 * gravity * head_;
    }

private:
    float friction_;
    float head_ = 0;  ///< the height to which their speed would lift them
    float carried_ = 0;
    int bare_columns_ = 0;
};

}  // namespace scree
