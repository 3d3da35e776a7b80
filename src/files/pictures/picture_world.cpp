#include "scree/files/pictures/picture_world.hpp"

#include <fmt/format.h>

#include <map>

#include "files/pictures/color_bins.hpp"
#include "files/pictures/color_code.hpp"
#include "files/pictures/picture_table.hpp"
#include "scree/files/materials/material_file.hpp"

namespace scree {

namespace {

constexpr Point largest_photo{1024, 576};

/// Returns whether a material is stable enough to stand for a photo's colors. A photo should not melt, explode
/// or walk away.
bool suits_photos(const Material& material) {
    const bool dense = material.is_loose() || material.behavior == Behavior::Solid;
    const bool lasts =
        material.heat == 0 && material.lifetime == 0 && material.glow == 0 && material.burning.explosion == 0;
    return dense && lasts && !material.keeps_color && !material.powers && !material.thermostat &&
           (material.lamp || !material.is_circuitry());
}

class NearestMaterial {
public:
    explicit NearestMaterial(const Catalogue& catalogue) {
        // A material that reacts with many others would destroy most of the picture, and so is not offered.
        constexpr std::size_t most_partners = 3;
        std::vector<std::size_t> partners(catalogue.materials().size());
        for (const Reaction& reaction : catalogue.reactions())
            for (const std::size_t index : catalogue.members(reaction.between[0].name))
                partners[index] += catalogue.members(reaction.between[1].name).size();
        for (const Material& material : catalogue.materials()) {
            const bool is_offered = is_builtin(material.name)
                                        ? picture_table().photos.contains(material.name)
                                        : partners[catalogue.index_of(material)] <= most_partners;
            if (is_offered && suits_photos(material) && candidates_.size() < most_candidates)
                candidates_.push_back(&material);
        }
    }

    const Material* operator()(Color color) {
        const Material*& known = known_[bin_of(color)];
        if (known == nullptr && !candidates_.empty())
            known =
                std::ranges::min(candidates_, {}, [&](const Material* each) { return distance(color, *each); });
        return known != nullptr ? known : &empty_material();
    }

private:
    /// Returns the squared distance from a color to the nearest of a material's two colors and their mean. The
    /// channels are weighted roughly as the eye weighs them.
    static int distance(Color color, const Material& material) {
        const auto to = [&](Color other) {
            const std::array apart{color.red - other.red, color.green - other.green, color.blue - other.blue};
            return 3 * apart[0] * apart[0] + 4 * apart[1] * apart[1] + 2 * apart[2] * apart[2];
        };
        const auto& [first, second] = material.colors;
        return std::min({to(first), to(second), to(mixed(first, second, 0.5F))});
    }

    /// A world's material table must have room for the candidates, and for all that they can turn into.
    static constexpr std::size_t most_candidates = 150;

    std::vector<const Material*> candidates_;
    std::vector<const Material*> known_ = std::vector<const Material*>(color_bins);
};

/// Returns whether Scree exported a picture. It is enough that over two thirds of the pixels are in the color
/// code, since a player may have touched it up. A flat area may have a material's color by accident, so a run
/// of equal pixels counts as one. Black and white are too common to count at all.
bool is_coded(const Picture& picture, const ColorCode& code) {
    std::int64_t balance = 0;
    bool is_blank = true;
    Pixel last;
    for (const Pixel pixel : picture.values()) {
        if (pixel.alpha == 0 || std::exchange(last, pixel) == pixel) continue;
        is_blank = false;
        if (!is_one_of(pixel, {Pixel{{0, 0, 0}, 255}, Pixel{{255, 255, 255}, 255}}))
            balance += code.material_of(pixel) != nullptr ? 1 : -2;
    }
    return is_blank || balance > 0;
}

/// Throws InputError if a picture would take too much memory to simulate. The engine takes a few hundred bytes
/// for each cell at which a solid or a liquid meets other matter, and next to nothing for the rest. A fine
/// pattern compresses to a few kilobytes, so a file's size is no guide.
void check_detail(const Bitmap& values, const std::map<const Material*, std::uint8_t>& used,
                  const std::string& file) {
    constexpr int most_edge_cells = 2'000'000;
    std::array<bool, 256> has_edges{};
    for (const auto& [material, value] : used)
        has_edges[value] = material->is_solid() || material->behavior == Behavior::Liquid;
    int edge_cells = 0;
    values.bounds().for_each([&](Point at) {
        const auto is_edge = [&](std::uint8_t other) {
            return other != values[at] && (has_edges[other] || has_edges[values[at]]);
        };
        edge_cells += is_edge(values.at(at + above)) || is_edge(values.at(at - Point{1, 0})) ? 1 : 0;
    });
    if (edge_cells > most_edge_cells)
        throw InputError({file},
                         fmt::format("this picture is too finely mixed to run: {} million of its cells lie at "
                                     "the edge of a solid or a liquid, and the limit is {} million. Crop it.",
                                     (edge_cells + 999'999) / 1'000'000, most_edge_cells / 1'000'000));
}

}  // namespace

std::vector<Patch> patches_of(const Picture& picture, Point corner, const Catalogue& materials,
                              const Material* material, const std::string& file) {
    const ColorCode code(materials);
    const bool coded = material == nullptr && is_coded(picture, code);
    NearestMaterial nearest(materials);
    // All the patches share one bitmap. Each material has its own value there, and 0 is transparent.
    const auto values = std::make_shared<Bitmap>(picture.size());
    std::map<const Material*, std::uint8_t> used;
    picture.bounds().for_each([&](Point at) {
        const Pixel pixel = picture[at];
        if (pixel.alpha < 128) return;
        const Material* known = coded ? code.material_of(pixel) : material;
        if (known == nullptr) known = nearest(pixel.color);
        if (used.size() < UINT8_MAX || used.contains(known))
            (*values)[at] = used.try_emplace(known, used.size() + 1).first->second;
    });

    check_detail(*values, used, file);

    std::vector<Patch> patches(used.size());
    for (const auto& [each, value] : used) {
        Stencil stencil{corner, values, value};
        if (each->keeps_color) {
            const auto colors = std::make_shared<Raster<Color>>(picture.size());
            std::ranges::transform(picture.values(), colors->values().begin(), &Pixel::color);
            stencil.colors = colors;
        }
        patches[value - 1] = {each->name, stencil};
    }
    return patches;
}

Scene scene_of(const Picture& picture, const Catalogue& materials, Matching matching, const std::string& file) {
    const bool as_sand = matching == Matching::ColoredSand;
    const bool is_world = !as_sand && is_coded(picture, ColorCode(materials));
    const Point size =
        fitted(picture.size(), is_world ? Point{Grid::largest_side, Grid::largest_side} : largest_photo);
    Scene scene{.size = {std::max(size.x, Grid::smallest_side), std::max(size.y, Grid::smallest_side)}};
    const Point corner{(scene.size.x - size.x) / 2, scene.size.y - size.y};
    scene.draws.push_back({0, Draw{.patches = patches_of(shrunk(picture, size), corner, materials,
                                                         as_sand ? pigment_of(materials) : nullptr, file)}});
    return scene;
}

}  // namespace scree
