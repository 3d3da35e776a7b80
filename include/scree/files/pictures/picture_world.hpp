#pragma once

#include "scree/files/pictures/picture.hpp"
#include "scree/game/scene.hpp"

namespace scree {

/// How a picture's pixels become atoms: as the material of the nearest color, or as sand that keeps the color.
enum class Matching : std::uint8_t { NearestMaterial, ColoredSand };

// Both functions throw InputError for a picture whose materials are too finely mixed to simulate. `file` is the
// name used in the message.

/// Converts a picture to patches, with a cell for each pixel that is at least half opaque. If `material` is not
/// null, all the cells are of that material.
std::vector<Patch> patches_of(const Picture& picture, Point corner, const Catalogue& materials,
                              const Material* material, const std::string& file);

/// Converts a picture to a scene. A picture that Scree exported from a world gives that world's materials back.
/// Any other is scaled down to fit 1024 x 576.
Scene scene_of(const Picture& picture, const Catalogue& materials, Matching matching, const std::string& file);

}  // namespace scree
