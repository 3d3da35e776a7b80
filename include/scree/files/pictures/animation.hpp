#pragma once

#include <functional>
#include <string>
#include <vector>

#include "scree/files/pictures/picture.hpp"

namespace scree {

/// An animated GIF that is being recorded. Its frames are kept compressed until the last is in, since one
/// palette has to suit them all.
class Animation {
public:
    static constexpr Point largest_frame{1024, 1024};
    static constexpr int ticks_per_frame = 2;
    static constexpr std::size_t most_frames = 3600;

    /// Adds a frame. If its size differs from that of the first frame, it is cropped or padded.
    void add(const Picture& frame, std::int64_t ticks_since_last = ticks_per_frame);
    std::size_t frames() const { return frames_.size(); }
    bool is_full() const;

    /// Returns the bytes of the GIF file. `progress` is called with the fraction that is done.
    std::string encode_gif(const std::function<void(float)>& progress) const;

private:
    template <class Visit>
    void for_each_frame(Visit visit) const;

    Raster<Color> last_;
    std::vector<std::string> frames_;  ///< Each frame is XORed with the one before, and then compressed.
    std::vector<int> ends_;            ///< When each frame ends, in ticks from the start.
    std::size_t bytes_ = 0;
};

}  // namespace scree
