#pragma once

#include "app/tools/tool_context.hpp"

// The tools that put atoms into the world, or erase them. All of them obey the mirror.
namespace scree::drawing_tools {

/// Starts a stroke of the brush, unless the press is on a switch, a button or a joint.
void start_painting(ToolContext& context, const Gesture& drag);
/// Turns a press on a switch, a button or a joint into a stroke, once the pointer has moved away.
void paint_from_control(ToolContext& context, const Gesture& drag);
void paint_on(ToolContext& context, const Gesture& drag);
void keep_pouring(ToolContext& context, const Gesture& drag);
void finish_pouring(ToolContext& context, const Gesture& drag);
void erase(ToolContext& context, const Gesture& drag);
void tint(ToolContext& context, const Gesture& drag);
void fill(ToolContext& context, const Gesture& drag);

/// Fills shapes with the brush's material as terrain or as bodies, or erases them.
void draw_shapes(ToolContext& context, const tool_shapes::Shapes& shapes, bool as_bodies, bool erases);

/// Adds a corner to the polygon, or closes it if the click is on its first or its last corner.
void add_corner(ToolContext& context, const Gesture& drag);
void close_polygon(ToolContext& context);

void place_mirror_axis(ToolContext& context, const Gesture& drag);
void drop_player(ToolContext& context, const Gesture& drag);

}  // namespace scree::drawing_tools
