#pragma once

#include <nlohmann/json.hpp>

#include "scree/world/materials/catalogue.hpp"

namespace scree {

/// Times each render pass at each quality, on some scenes of the gallery as they run. Returns an array with a
/// result for each scene and quality. It needs EGL.
nlohmann::ordered_json measure_drawing(const SharedCatalogue& materials);

}  // namespace scree
