#pragma once

#include "app/tools/tools.hpp"

// What each tool covers.
namespace scree::cover {

/// In cells: how far the preview of a flood fill looks.
inline constexpr int flood_reach = 400;

using Shapes = std::vector<Shape>;

Circle reach_of(const Session& session, const Gesture& drag);
int blast_radius(const Session& session);

Shapes tip(const Session& session, const Gesture& drag);
Shapes line(const Session& session, const Gesture& drag);
Shapes rectangle(const Session& session, const Gesture& drag);
Shapes ellipse(const Session& session, const Gesture& drag);
Shapes reach(const Session& session, const Gesture& drag);
Shapes crater(const Session& session, const Gesture& drag);
Shapes tie(const Session& session, const Gesture& drag);
Shapes flooded(const Session& session, const Gesture& drag);
Shapes words(const Session& session, const Gesture& drag);
Shapes freehand(const Session& session, const Gesture& drag);
Shapes box(const Session& session, const Gesture& drag);
Shapes ball(const Session& session, const Gesture& drag);
Shapes plank(const Session& session, const Gesture& drag);
Shapes figure(const Session& session, const Gesture& drag);

}  // namespace scree::cover
