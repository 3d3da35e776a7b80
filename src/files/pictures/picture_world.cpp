#include "scree/files/pictures/picture_world.hpp"

#include "files/pictures/color_bins.hpp"
#include "files/pictures/color_code.hpp"

namespace scree {

namespace {

constexpr Point largest_photo{1024, 576};

/// A photo should not melt, explode or walk away.
bool suits_photos(const Material& material) {
    const bool dense = material.is_loose() || material.behavior == Behavior::Solid;
    const bool lasts =
        material.heat == 0 && material.lifetime == 0 && material.glow == 0 && material.burning.explosion == 0;
    return dense && lasts && !material.keeps_color && !material.powers && !material.thermostat &&
           (material.lamp || !material.is_circuitry());
}

class NearestMaterial {
public:
    explicit NearestMaterial(const MaterialTable& materials) : materials_(materials) {
        // One that eats whatever it touches would leave little of the picture.
        for (const MaterialId id : materials.listed()) {
            const auto partners = std::ranges::count_if(
                materials.listed(), [&](MaterialId other) { return materials.reaction(id, other) != nullptr; });
            if (suits_photos(materials[id]) && partners <= 3) candidates_.push_back(id);
        }
    }

    MaterialId operator()(Color color) {
        MaterialId& known = known_[bin_of(color)];
        if (known == empty_id && !candidates_.empty())
            known = std::ranges::min(candidates_, {},
                                     [&](MaterialId id) { return distance(color, materials_[id]); });
        return known;
    }

private:
    /// Weighted as the eye weighs the channels, to the nearest of the two ends and the middle of its range.
    static int distance(Color color, const Material& material) {
        const auto to = [&](Color other) {
            const std::array apart{color.red - other.red, color.green - other.green, color.blue - other.blue};
            return 3 * apart[0] * apart[0] + 4 * apart[1] * apart[1] + 2 * apart[2] * apart[2];
        };
        const auto& [first, second] = material.colors;
        return std::min({to(first), to(second), to(mixed(first, second, 0.5F))});
    }

    const MaterialTable& materials_;
    std::vector<MaterialId> candidates_;
    std::vector<MaterialId> known_ = std::vector<MaterialId>(color_bins);
};

/// Whether Scree made it. Most of it will do, since a player may have touched it up. A flat area may have a
/// material's color by accident, so it counts as one pixel; black and white are too common to count at all.
bool is_coded(const Picture& picture, const ColorCode& code) {
    std::int64_t balance = 0;
    bool is_blank = true;
    Pixel last;
    for (const Pixel pixel : picture.values()) {
        if (pixel.alpha == 0 || std::exchange(last, pixel) == pixel) continue;
        is_blank = false;
        if (!is_one_of(pixel, {Pixel{{0, 0, 0}, 255}, Pixel{{255, 255, 255}, 255}}))
            balance += code.material_of(pixel) ? 1 : -2;
    }
    return is_blank || balance > 0;
}

}  // namespace

std::vector<Patch> patches_of(const Picture& picture, Point corner, const MaterialTable& materials,
                              std::optional<MaterialId> material) {
    const ColorCode code(materials);
    const bool coded = !material && is_coded(picture, code);
    NearestMaterial nearest(materials);
    const auto ids = std::make_shared<Bitmap>(picture.size());
    MaterialSet used;
    picture.bounds().for_each([&](Point at) {
        const Pixel pixel = picture[at];
        const std::optional<MaterialId> known = coded ? code.material_of(pixel) : material;
        // Transparent is the boundary's id, since a picture may be drawn in empty.
        if (pixel.alpha < 128)
            (*ids)[at] = boundary_id;
        else
            used.insert((*ids)[at] = known ? *known : nearest(pixel.color));
    });

    std::vector<Patch> patches;
    for (MaterialId id = 0; id != boundary_id; ++id) {
        if (!used.contains(id)) continue;
        Stencil stencil{corner, ids, id};
        if (materials[id].keeps_color) {
            const auto colors = std::make_shared<Raster<Color>>(picture.size());
            std::ranges::transform(picture.values(), colors->values().begin(), &Pixel::color);
            stencil.colors = colors;
        }
        patches.push_back({materials[id].name, stencil});
    }
    return patches;
}

Scene scene_of(const Picture& picture, const MaterialTable& materials, Matching matching) {
    const bool as_sand = matching == Matching::ColoredSand;
    const bool is_world = !as_sand && is_coded(picture, ColorCode(materials));
    const Point size =
        fitted(picture.size(), is_world ? Point{Grid::largest_side, Grid::largest_side} : largest_photo);
    Scene scene{.size = {std::max(size.x, Grid::smallest_side), std::max(size.y, Grid::smallest_side)}};
    const Point corner{(scene.size.x - size.x) / 2, scene.size.y - size.y};
    scene.script.push_back({0, Draw{.patches = patches_of(shrunk(picture, size), corner, materials,
                                                          as_sand ? pigment_of(materials) : std::nullopt)}});
    return scene;
}

}  // namespace scree
