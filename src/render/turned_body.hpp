#pragma once

#include <optional>

#include "scree/world/body.hpp"

namespace scree {

/// Returns, for each cell of an area, the slot of a turned body that should show there, if any.
///
/// The grid holds the body as three shears have placed it, which keeps every atom but leaves the edges and the
/// pattern ragged. This samples the body's bitmap through a true rotation instead, and smooths its outline. The
/// two pictures differ by about a cell.
Raster<std::optional<Point>> sample_turned_body(const Body& body, Rect area);

}  // namespace scree
