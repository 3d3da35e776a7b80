#pragma once

#include "app/tools/tools.hpp"

// What each tool covers.
namespace scree::tool_shapes {

/// In cells: how far the preview of a flood fill looks.
inline constexpr int flood_preview_radius = 400;

using Shapes = std::vector<Shape>;

Circle effect_circle(const Session& session, const Gesture& drag);
int blast_radius(const Session& session);

Shapes tip(const Session& session, const Gesture& drag);
Shapes line(const Session& session, const Gesture& drag);
Shapes rectangle(const Session& session, const Gesture& drag);
Shapes ellipse(const Session& session, const Gesture& drag);
Shapes effect_area(const Session& session, const Gesture& drag);
Shapes blast_area(const Session& session, const Gesture& drag);
Shapes connector(const Session& session, const Gesture& drag);
Shapes flood_region(const Session& session, const Gesture& drag);
Shapes words(const Session& session, const Gesture& drag);
Shapes freehand(const Session& session, const Gesture& drag);
Shapes box(const Session& session, const Gesture& drag);
Shapes ball(const Session& session, const Gesture& drag);
Shapes plank(const Session& session, const Gesture& drag);
Shapes player_figure(const Session& session, const Gesture& drag);

}  // namespace scree::tool_shapes
