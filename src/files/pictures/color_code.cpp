#include "files/pictures/color_code.hpp"

#include "files/pictures/picture_table.hpp"
#include "scree/files/materials/material_file.hpp"

namespace scree {

namespace {

/// An atom that keeps its color may have any color at all. So such atoms are identified by this alpha, which
/// looks opaque.
constexpr std::uint8_t pigment_alpha = 254;

int key_of(Color color) {
    return color.red << 16 | color.green << 8 | color.blue;
}

/// Returns the `tried`-th alternative to a color, for when that is taken. The alternatives differ from it in
/// the lowest bits of its channels first.
int variant_of(int key, int tried) {
    return key ^
           key_of({static_cast<std::uint8_t>(tried & 3), static_cast<std::uint8_t>((tried >> 2) & 3),
                   static_cast<std::uint8_t>(tried >> 4)}) ^
           (tried >> 12 << 10);
}

}  // namespace

const Material* pigment_of(const Catalogue& catalogue) {
    const auto found = std::ranges::find_if(catalogue.materials(), &Material::keeps_color);
    return found == catalogue.materials().end() ? nullptr : &*found;
}

ColorCode::ColorCode(const Catalogue& catalogue)
    : catalogue_(catalogue), colors_(catalogue.materials().size()), pigment_(pigment_of(catalogue)) {
    const auto turn_of = [](const Material& material) {
        return picture_table().first_choice.contains(material.name) ? 0 : is_builtin(material.name) ? 2 : 1;
    };
    int rank = 0;
    for (const int turn : {0, 1, 2})
        for (const Material& material : catalogue.materials())
            if (!material.keeps_color && turn_of(material) == turn)
                give_colors(material, ++rank > MaterialTable::most_materials);
}

/// Gives each shade of a material a free color near its own. Thousands of materials may want the same gray, so
/// with `resumes_search` the search goes on from where the last one for that color ended.
void ColorCode::give_colors(const Material& material, bool resumes_search) {
    constexpr int most_tries = 1 << 18;
    int last_wanted = -1;
    int key = 0;
    for (std::uint8_t shade = 0; shade <= brightest_shade; ++shade) {
        const auto& [first, second] = material.colors;
        const int wanted = key_of(mixed(first, second, static_cast<float>(shade) / brightest_shade));
        if (std::exchange(last_wanted, wanted) != wanted) {
            int& tried = tries_[wanted];
            if (!resumes_search) tried = 0;
            while (owners_.try_emplace(key = variant_of(wanted, tried), &material).first->second != &material &&
                   tried < most_tries)
                ++tried;
        }
        colors_[catalogue_.index_of(material)][shade] = {static_cast<std::uint8_t>(key >> 16),
                                                         static_cast<std::uint8_t>(key >> 8),
                                                         static_cast<std::uint8_t>(key)};
    }
}

Pixel ColorCode::pixel_of(const Atom& atom, const MaterialTable& materials) const {
    if (atom.material == empty_id) return {};
    if (atom.is_coated()) return {atom.extras.tint, 255};
    const Material& material = materials[atom.material];
    if (material.keeps_color) return {atom.extras.tint, pigment_alpha};
    return {colors_[materials.index_of(atom.material)][shown_shade(atom, material)], 255};
}

const Material* ColorCode::material_of(Pixel pixel) const {
    if (pixel.alpha == 0) return &empty_material();
    if (pixel.alpha == pigment_alpha) return pigment_;
    const auto found = owners_.find(key_of(pixel.color));
    return pixel.alpha == 255 && found != owners_.end() ? found->second : nullptr;
}

}  // namespace scree
