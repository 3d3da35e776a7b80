#pragma once

#include <unordered_map>

#include "scree/files/pictures/picture.hpp"

namespace scree {

/// Gives each shade of each material a pixel that no other material has, so that a picture of a world can be
/// read back as that world.
class ColorCode {
public:
    explicit ColorCode(const Catalogue& catalogue);

    Pixel pixel_of(const Atom& atom, const MaterialTable& materials) const;
    /// Null if it is no material's.
    const Material* material_of(Pixel pixel) const;

private:
    void give_colors(const Material& material, bool resumes_search);

    const Catalogue& catalogue_;
    std::vector<std::array<Color, brightest_shade + 1>> colors_;
    std::unordered_map<int, const Material*> owners_;
    std::unordered_map<int, int> tries_;  ///< how far the search from each color has come
    const Material* pigment_;
};

/// The first material that keeps its color, if any.
const Material* pigment_of(const Catalogue& catalogue);

}  // namespace scree
