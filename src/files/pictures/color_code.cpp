#include "files/pictures/color_code.hpp"

#include "files/pictures/picture_table.hpp"
#include "scree/files/materials/material_file.hpp"

namespace scree {

namespace {

/// An atom that keeps its color may have any color at all. So such atoms are identified by this alpha, which
/// looks opaque.
constexpr std::uint8_t pigment_alpha = 254;

/// Rubble has the color of what it was, and this alpha. The two lowest bits of its channels hold `mark_of` its
/// material.
constexpr std::uint8_t rubble_alpha = 253;

int mark_of(std::string_view name) {
    int mark = 0;
    for (const char letter : name) mark = (mark * 31 + static_cast<unsigned char>(letter)) % 61;
    return mark;
}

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
    for (const Material& material : catalogue.materials())
        if (const Material* rubble = catalogue.find(material.shatters_into.name))
            rubble_.try_emplace(mark_of(rubble->name), rubble);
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
    if (atom.is_painted()) return {atom.extras.tint, 255};
    const Material& material = materials[atom.material];
    if (material.keeps_color) return {atom.extras.tint, pigment_alpha};
    // Any other stain is left out, so that the material can be read back.
    if (atom.is_coated() && material.is_loose()) {
        const int mark = mark_of(material.name);
        const auto marked = [&](int channel, int shift) {
            return static_cast<std::uint8_t>((channel & ~3) | (mark >> shift & 3));
        };
        const auto [red, green, blue] = atom.extras.tint;
        if (const auto found = rubble_.find(mark);
            found != rubble_.end() && found->second->name == material.name)
            return {{marked(red, 4), marked(green, 2), marked(blue, 0)}, rubble_alpha};
    }
    return {colors_[materials.index_of(atom.material)][shown_shade(atom, material)], 255};
}

const Material* ColorCode::material_of(Pixel pixel) const {
    if (pixel.alpha == 0) return &empty_material();
    if (pixel.alpha == pigment_alpha) return pigment_;
    if (pixel.alpha == rubble_alpha) {
        const auto [red, green, blue] = pixel.color;
        const auto found = rubble_.find((red & 3) << 4 | (green & 3) << 2 | (blue & 3));
        return found != rubble_.end() ? found->second : nullptr;
    }
    const auto found = owners_.find(key_of(pixel.color));
    return pixel.alpha == 255 && found != owners_.end() ? found->second : nullptr;
}

}  // namespace scree
