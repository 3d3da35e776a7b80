#include "files/pictures/color_code.hpp"

namespace scree {

namespace {

/// Any color at all may be an atom that keeps its own, so those are told by an alpha that nobody can see.
constexpr std::uint8_t pigment_alpha = 254;

int key_of(Color color) {
    return color.red << 16 | color.green << 8 | color.blue;
}

}  // namespace

std::optional<MaterialId> pigment_of(const MaterialTable& materials) {
    const auto found =
        std::ranges::find_if(materials.listed(), [&](MaterialId id) { return materials[id].keeps_color; });
    return found == materials.listed().end() ? std::nullopt : std::optional(*found);
}

ColorCode::ColorCode(const MaterialTable& materials) : materials_(materials), pigment_(pigment_of(materials)) {
    for (const MaterialId id : materials.listed()) {
        for (std::uint8_t shade = 0; shade <= brightest_shade && !materials[id].keeps_color; ++shade) {
            const auto& [first, second] = materials[id].colors;
            const int wanted = key_of(mixed(first, second, static_cast<float>(shade) / brightest_shade));
            // A color that is taken gives way to the next that differs in the lowest bits of its channels.
            int key = wanted;
            for (int tried = 1; owners_.try_emplace(key, id).first->second != id; ++tried)
                key = wanted ^
                      key_of({static_cast<std::uint8_t>(tried & 3), static_cast<std::uint8_t>((tried >> 2) & 3),
                              static_cast<std::uint8_t>(tried >> 4)}) ^
                      (tried >> 12 << 10);
            colors_[id][shade] = {static_cast<std::uint8_t>(key >> 16), static_cast<std::uint8_t>(key >> 8),
                                  static_cast<std::uint8_t>(key)};
        }
    }
}

Pixel ColorCode::pixel_of(const Atom& atom) const {
    if (atom.material == empty_id) return {};
    if (materials_[atom.material].keeps_color) return {atom.extras.tint, pigment_alpha};
    return {colors_[atom.material][shown_shade(atom, materials_[atom.material])], 255};
}

std::optional<MaterialId> ColorCode::material_of(Pixel pixel) const {
    if (pixel.alpha == 0) return empty_id;
    if (pixel.alpha == pigment_alpha) return pigment_;
    const auto found = owners_.find(key_of(pixel.color));
    return pixel.alpha == 255 && found != owners_.end() ? std::optional(found->second) : std::nullopt;
}

}  // namespace scree
