#pragma once

#include "app/editing/guides.hpp"
#include "app/session/game.hpp"
#include "app/tools/brush.hpp"
#include "app/tools/tools.hpp"
#include "scree/render/camera.hpp"

namespace scree {

/// The read-only state that a tool's shape depends on.
struct ShapeContext {
    const Brush& brush;
    const Game& game;
    const Camera& camera;
    const Guides& guides;

    /// How far the pointer may miss what it aims at, in cells.
    float tolerance() const { return std::max(2.0F, guides.tolerance / camera.pixels_per_cell()); }
};

}  // namespace scree

/// The shapes that the tools cover. A tool's preview and its effect come from the same function.
namespace scree::tool_shapes {

/// How far the preview of a flood fill looks from the pointer, in cells.
inline constexpr int flood_preview_radius = 400;

using Shapes = std::vector<Shape>;

/// The area in which a tool such as Heat or Push takes effect.
Circle effect_circle(const Brush& brush, const Gesture& drag);
int blast_radius(const Brush& brush);

Shapes tip(const ShapeContext& context, const Gesture& drag);
Shapes line(const ShapeContext& context, const Gesture& drag);
Shapes rectangle(const ShapeContext& context, const Gesture& drag);
Shapes ellipse(const ShapeContext& context, const Gesture& drag);
/// The edges of the polygon that is being drawn.
Shapes edges(const ShapeContext& context, const Gesture& drag);
Shapes effect_area(const ShapeContext& context, const Gesture& drag);
Shapes blast_area(const ShapeContext& context, const Gesture& drag);
Shapes connector(const ShapeContext& context, const Gesture& drag);
Shapes flood_region(const ShapeContext& context, const Gesture& drag);
Shapes words(const ShapeContext& context, const Gesture& drag);
Shapes freehand(const ShapeContext& context, const Gesture& drag);
Shapes box(const ShapeContext& context, const Gesture& drag);
Shapes ball(const ShapeContext& context, const Gesture& drag);
Shapes plank(const ShapeContext& context, const Gesture& drag);
Shapes player_figure(const ShapeContext& context, const Gesture& drag);

}  // namespace scree::tool_shapes
