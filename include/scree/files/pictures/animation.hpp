#pragma once

#include <functional>
#include <string>
#include <vector>

#include "scree/files/pictures/picture.hpp"

namespace scree {

/// Frames on their way to a GIF. They are kept compressed until the last is in, since one palette has to suit
/// them all.
class Animation {
public:
    static constexpr Point largest_frame{1024, 1024};
    static constexpr int ticks_per_frame = 2;
    static constexpr std::size_t most_frames = 3600;

    /// A frame of another size than the first is cropped or padded.
    void add(const Picture& frame, std::int64_t ticks_since_last = ticks_per_frame);
    std::size_t frames() const { return frames_.size(); }
    bool is_full() const;

    /// `progress` is told the share that is done.
    std::string encode_gif(const std::function<void(float)>& progress) const;

private:
    template <class Visit>
    void for_each_frame(Visit visit) const;

    Raster<Color> last_;
    std::vector<std::string> frames_;  ///< what differs from the one before
    std::vector<int> ends_;            ///< in ticks from the start
    std::size_t bytes_ = 0;
};

}  // namespace scree
