#pragma once

#include "scree/files/pictures/picture.hpp"
#include "scree/game/scene.hpp"

namespace scree {

/// How a picture's colors become matter.
enum class Matching : std::uint8_t { NearestMaterial, ColoredSand };

// Both throw InputError for a picture that is too finely mixed to run, with `file` as the name.

/// A cell for each pixel that is more opaque than not. With a `material`, all of them are of that.
std::vector<Patch> patches_of(const Picture& picture, Point corner, const Catalogue& materials,
                              const Material* material, const std::string& file);

/// A picture that Scree made of a world is that world again. Any other is shrunk to fit 1024 x 576.
Scene scene_of(const Picture& picture, const Catalogue& materials, Matching matching, const std::string& file);

}  // namespace scree
