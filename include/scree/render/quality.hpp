#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

namespace scree {

/// The level of visual effects. `Plain` has no lighting, smoke volumes or ripples. `Fair` has coarser lighting
/// than `Full`, and updates it less often.
enum class Quality : std::uint8_t { Plain, Fair, Full };
inline constexpr std::array<std::string_view, 3> quality_names{"plain", "fair", "full"};

/// A controller that lowers the quality while drawing is too slow, and raises it when there is time to spare.
class QualityGovernor {
public:
    Quality quality() const { return quality_; }

    /// Records how many seconds a frame took to draw, not counting any wait for the display.
    void note_frame(double seconds) {
        // This is an exponential moving average. Each sample is capped, since a stall, as when shaders are
        // first used, says nothing about the next frame.
        mean_ += (std::min(seconds, 2 * slowest()) - mean_) * mean_share;
        ++frames_;
        if (quality_ != Quality::Plain && mean_ > slowest()) {
            upgrade_delay_ = std::min(2 * upgrade_delay_, longest_upgrade_delay);
            step(-1);
        } else if (quality_ != Quality::Full &&
                   mean_ < (quality_ == Quality::Plain ? fast_frame_seconds / 2 : fast_frame_seconds) &&
                   frames_ > upgrade_delay_) {
            step(1);
        }
    }

private:
    static constexpr double mean_share = 0.06;
    static constexpr double fast_frame_seconds = 0.007;
    static constexpr int longest_upgrade_delay = 1 << 16;

    /// Returns the mean frame time, in seconds, above which the quality drops. The drop to `Plain` loses far
    /// more than the drop to `Fair`, so its threshold is higher.
    double slowest() const { return quality_ == Quality::Full ? 0.016 : 0.045; }
    void step(int way) {
        quality_ = static_cast<Quality>(static_cast<int>(quality_) + way);
        mean_ = fast_frame_seconds;
        frames_ = 0;
    }

    Quality quality_ = Quality::Full;
    double mean_ = 0;
    int frames_ = 0;
    /// The frames to wait before the quality may rise. It doubles at each drop, so that the quality does not
    /// oscillate.
    int upgrade_delay_ = 300;
};

}  // namespace scree
