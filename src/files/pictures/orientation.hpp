#pragma once

#include <string_view>

#include "scree/files/pictures/picture.hpp"

namespace scree {

/// Turns a photo the right way up. A camera stores it as its sensor lay, with an Exif tag that says how to turn
/// it. `file` is the bytes that the picture was decoded from.
Picture upright(Picture stored, std::string_view file);

}  // namespace scree
