#pragma once

#include "scree/sim/access.hpp"

namespace scree {

/// Whether one look, in a random direction upward, finds the sky or something that shines.
bool finds_light(const Matter& matter, Point cell, Random random);

/// Of unit length, and toward the side of `from`, for the surface between that cell and the next.
Vec2 surface_normal(const FlightAccess& world, Point from, Point next);

Vec2 reflected(Vec2 velocity, Vec2 normal);
/// By Snell's law. `ratio` is the index that it leaves over the one that it enters. Nothing if it cannot get
/// out.
std::optional<Vec2> refracted(Vec2 velocity, Vec2 normal, float ratio);

float index_for(Color light, const Material& medium);
bool is_white(Color light);
/// One of the colors in white light.
Color spectral_color(Random& random);

}  // namespace scree
