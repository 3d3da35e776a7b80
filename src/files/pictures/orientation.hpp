#pragma once

#include <string_view>

#include "scree/files/pictures/picture.hpp"

namespace scree {

/// A camera stores a photo as its sensor lay, with an Exif tag that says how to turn it.
Picture upright(Picture stored, std::string_view file);

}  // namespace scree
