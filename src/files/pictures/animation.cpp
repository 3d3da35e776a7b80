#include "scree/files/pictures/animation.hpp"

#include <cgif.h>
#include <zstd.h>
#include <utility>

#include "files/pictures/quantizer.hpp"

namespace scree {

namespace {

/// XORs one frame into another. It goes by bytes, which the compiler vectorizes.
void xor_into(std::span<Color> target, std::span<const Color> source) {
    const std::span<std::byte> bytes = std::as_writable_bytes(target);
    std::ranges::transform(bytes, std::as_bytes(source), bytes.begin(), std::bit_xor());
}

}  // namespace

bool Animation::is_full() const {
    constexpr std::size_t most_bytes = std::size_t{512} << 20;
    return frames_.size() >= most_frames || bytes_ >= most_bytes;
}

void Animation::add(const Picture& frame, std::int64_t ticks_since_last) {
    if (is_full()) return;
    // A frame lasts this many ticks at most, so that a jump in time shows as a cut and not as a pause.
    constexpr std::int64_t longest_frame = 12;
    ends_.push_back((ends_.empty() ? 0 : ends_.back()) +
                    static_cast<int>(std::min(ticks_since_last, longest_frame)));
    if (frames_.empty()) last_ = Raster<Color>(frame.size());
    Raster<Color> colors(last_.size());
    colors.bounds().for_each([&](Point at) { colors[at] = frame.at(at).color; });
    Raster<Color> changes = std::exchange(last_, std::move(colors));
    xor_into(changes.values(), last_.values());
    const auto raw = changes.values();
    std::string packed(ZSTD_compressBound(raw.size_bytes()), 0);
    const std::size_t size = ZSTD_compress(packed.data(), packed.size(), raw.data(), raw.size_bytes(), -1);
    if (ZSTD_isError(size) != 0) throw std::bad_alloc();
    bytes_ += frames_.emplace_back(packed, 0, size).size();
}

template <class Visit>
void Animation::for_each_frame(Visit visit) const {
    std::vector<Color> frame(last_.values().size());
    std::vector<Color> changes(frame.size());
    for (const std::string& packed : frames_) {
        ZSTD_decompress(changes.data(), std::span(changes).size_bytes(), packed.data(), packed.size());
        xor_into(frame, changes);
        visit(frame);
    }
}

std::string Animation::encode_gif(const std::function<void(float)>& progress) const {
    Quantizer quantizer;
    for_each_frame([&](const std::vector<Color>& frame) { quantizer.count(frame); });
    // The encoder needs the 256th index for transparent pixels, which are those that have not changed.
    std::vector<Color> palette = quantizer.choose_palette(255);

    std::string bytes;
    CGIF_Config config{};
    config.pGlobalPalette = &palette.front().red;
    config.numGlobalPaletteEntries = static_cast<std::uint16_t>(palette.size());
    config.attrFlags = CGIF_ATTR_IS_ANIMATED;
    config.width = static_cast<std::uint16_t>(last_.size().x);
    config.height = static_cast<std::uint16_t>(last_.size().y);
    config.pContext = &bytes;
    config.pWriteFn = [](void* target, const std::uint8_t* data, std::size_t size) {
        static_cast<std::string*>(target)->append(data, data + size);
        return 0;
    };
    CGIF* gif = cgif_newgif(&config);
    if (gif == nullptr) throw std::bad_alloc();

    std::vector<std::uint8_t> indices(last_.values().size());
    int done = 0;
    for_each_frame([&](const std::vector<Color>& frame) {
        std::ranges::transform(frame, indices.begin(), [&](Color color) { return quantizer.index_of(color); });
        // A GIF's delays are in hundredths of a second, and two ticks are not a whole number of those. Each
        // delay is the difference of two rounded end times, so the error does not add up.
        const auto hundredths = [&](int frames) {
            return frames == 0 ? 0 : ends_[frames - 1] * 100 / static_cast<int>(ticks_per_second);
        };
        CGIF_FrameConfig each{};
        each.pImageData = indices.data();
        each.genFlags = CGIF_FRAME_GEN_USE_TRANSPARENCY | CGIF_FRAME_GEN_USE_DIFF_WINDOW;
        each.delay = static_cast<std::uint16_t>(hundredths(done + 1) - hundredths(done));
        cgif_addframe(gif, &each);
        progress(static_cast<float>(++done) / static_cast<float>(frames_.size()));
    });
    if (cgif_close(gif) != 0) throw std::runtime_error("the animation could not be encoded.");
    return bytes;
}

}  // namespace scree
