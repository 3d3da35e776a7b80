#pragma once

#include <unordered_map>

#include "scree/files/pictures/picture.hpp"

namespace scree {

/// Gives each shade of each material a pixel that no other material has, so that a picture of a world can be
/// read back as that world.
class ColorCode {
public:
    explicit ColorCode(const MaterialTable& materials);

    Pixel pixel_of(const Atom& atom) const;
    std::optional<MaterialId> material_of(Pixel pixel) const;

private:
    const MaterialTable& materials_;
    std::vector<std::array<Color, brightest_shade + 1>> colors_{256};
    std::unordered_map<int, MaterialId> owners_;
    std::optional<MaterialId> pigment_;
};

/// The first material that keeps its color.
std::optional<MaterialId> pigment_of(const MaterialTable& materials);

}  // namespace scree
