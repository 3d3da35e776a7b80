#pragma once

// The geometric optics of light rays: surface normals, reflection, refraction and dispersion.

#include "scree/sim/access.hpp"

namespace scree {

/// Casts one ray from `cell` in a random upward direction. Returns whether it reaches the sky or something that
/// shines.
bool finds_light(const Matter& matter, Point cell, Random random);

/// Estimates the unit normal of the surface between the adjacent cells `from` and `next`. The normal points to
/// the side of `from`.
Vec2 surface_normal(const FlightAccess& world, Point from, Point next);

Vec2 reflected(Vec2 velocity, Vec2 normal);
/// Returns the velocity after refraction, by Snell's law. `ratio` is the refractive index of the medium that
/// the ray leaves, divided by that of the medium that it enters. Returns nothing for total internal reflection.
std::optional<Vec2> refracted(Vec2 velocity, Vec2 normal, float ratio);

/// Returns the medium's refractive index for light of this color.
float index_for(Color light, const Material& medium);
bool is_white(Color light);
/// Picks one of the colors that white light splits into, at random.
Color spectral_color(Random& random);

}  // namespace scree
