#include "scree/game/lettering.hpp"

#include <stb_truetype.h>
#include <utility>

#include "scree/base/embedded.hpp"
#include "scree/base/text.hpp"

namespace scree {

namespace {

stbtt_fontinfo open_font() {
    stbtt_fontinfo font;
    stbtt_InitFont(&font, std::bit_cast<const unsigned char*>(embedded_file("fonts/Inter-Medium").data()), 0);
    return font;
}

int glyph_of(const stbtt_fontinfo& font, std::string_view character) {
    const char32_t code = take_character(character).code;
    return stbtt_FindGlyphIndex(&font, code == U'\t' ? ' ' : static_cast<int>(code));
}

struct PlacedGlyph {
    int glyph = 0;
    Rect box;
};

}  // namespace

Stencil lettering(std::string_view text, Point corner, int height, Rect clip) {
    const stbtt_fontinfo font = open_font();
    const float scale = stbtt_ScaleForPixelHeight(&font, static_cast<float>(height));
    int ascent = 0;
    stbtt_GetFontVMetrics(&font, &ascent, nullptr, nullptr);

    std::vector<PlacedGlyph> glyphs;
    Rect area;
    double x = corner.x;
    int baseline = corner.y + static_cast<int>(static_cast<float>(ascent) * scale);
    int previous = 0;
    for (const std::string_view character : characters_of(text)) {
        if (baseline - 2 * height > clip.bottom) break;
        if (character == "\n") x = corner.x, baseline += height;
        if (character == "\n" || x - height > clip.right) continue;
        const int glyph = glyph_of(font, character);
        x +=
            static_cast<float>(stbtt_GetGlyphKernAdvance(&font, std::exchange(previous, glyph), glyph)) * scale;
        Rect box;
        stbtt_GetGlyphBitmapBox(&font, glyph, scale, scale, &box.left, &box.top, &box.right, &box.bottom);
        box = Rect::sized(box.corner() + Point{static_cast<int>(std::lround(x)), baseline}, box.size());
        if (const Rect shown = box.clipped_to(clip); !shown.empty()) {
            area = glyphs.empty() ? shown : area.joined(shown);
            glyphs.push_back({glyph, box});
        }
        int advance = 0;
        stbtt_GetGlyphHMetrics(&font, glyph, &advance, nullptr);
        x += static_cast<float>(advance) * scale;
    }

    const auto cells = std::make_shared<Bitmap>(area.size());
    for (const auto& [glyph, box] : glyphs) {
        Bitmap cover(box.size());
        stbtt_MakeGlyphBitmap(&font, cover.values().data(), box.width(), box.height(), box.width(), scale,
                              scale, glyph);
        // The coverage, out of 255, at which a cell is filled. It is under half, so that the thin strokes of
        // small letters stay joined.
        constexpr int least_cover = 100;
        box.clipped_to(area).for_each([&, origin = box.corner()](Point cell) {
            if (cover[cell - origin] >= least_cover) (*cells)[cell - area.corner()] = 1;
        });
    }
    return {area.corner(), cells};
}

std::optional<std::string_view> missing_letter(std::string_view text) {
    const stbtt_fontinfo font = open_font();
    for (const std::string_view character : characters_of(text))
        if (character != "\n" && glyph_of(font, character) == 0) return character;
    return std::nullopt;
}

}  // namespace scree
