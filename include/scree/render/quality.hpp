#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

namespace scree {

/// `Plain` has no light, volumes or ripples. `Fair` has coarser light than `Full`, and works it out less often.
enum class Quality : std::uint8_t { Plain, Fair, Full };
inline constexpr std::array<std::string_view, 3> quality_names{"plain", "fair", "full"};

/// Steps the quality down while drawing is too slow, and up again when there is time to spare.
class QualityGovernor {
public:
    Quality quality() const { return quality_; }

    /// `seconds` is what a frame took to draw, apart from any wait for the display.
    void note_frame(double seconds) {
        // A stall, as when shaders are first used, says nothing of the next frame.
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

    /// Going plain loses far more, so it takes more to bring that about.
    double slowest() const { return quality_ == Quality::Full ? 0.016 : 0.045; }
    void step(int way) {
        quality_ = static_cast<Quality>(static_cast<int>(quality_) + way);
        mean_ = fast_frame_seconds;
        frames_ = 0;
    }

    Quality quality_ = Quality::Full;
    double mean_ = 0;
    int frames_ = 0;
    int upgrade_delay_ = 300;  ///< frames; it grows, so that the picture does not keep changing
};

}  // namespace scree
