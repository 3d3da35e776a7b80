#pragma once

#include <unordered_map>

#include "scree/files/pictures/picture.hpp"

namespace scree {

/// A reversible mapping from atoms to pixels. It gives each shade of each material a color that no other
/// material has, so that a picture of a world can be read back as that world.
class ColorCode {
public:
    explicit ColorCode(const Catalogue& catalogue);

    Pixel pixel_of(const Atom& atom, const MaterialTable& materials) const;
    /// Returns the material that a pixel stands for, or null if there is none.
    const Material* material_of(Pixel pixel) const;

private:
    void give_colors(const Material& material, bool resumes_search);

    const Catalogue& catalogue_;
    std::vector<std::array<Color, brightest_shade + 1>> colors_;
    std::unordered_map<int, const Material*> owners_;
    std::unordered_map<int, int> tries_;  ///< For each wanted color, how many alternatives have been tried.
    std::unordered_map<int, const Material*> rubble_;  ///< What solids shatter into, by their marks.
    const Material* pigment_;
};

/// Returns the first material that keeps its color, or null.
const Material* pigment_of(const Catalogue& catalogue);

}  // namespace scree
