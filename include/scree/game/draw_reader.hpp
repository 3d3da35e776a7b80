#pragma once

#include <functional>

#include "scree/base/value.hpp"
#include "scree/game/scene.hpp"

namespace scree {

/// Returns the patches of a draw's `image`, with its corner at a cell. If `material` is not null, every pixel
/// is of that.
using ImageReader =
    std::function<std::vector<Patch>(const Value& image, Point corner, const Material* material)>;

/// Reads one draw, which is a `[[draw]]` of a scene or a table that a script gives. Without `read_image`, a
/// draw may not name a file. Throws InputError for a mistake.
TimedCommand read_draw(const Value& table, const Catalogue& materials, Point world_size,
                       const ImageReader& read_image = {});

}  // namespace scree
