#pragma once

// Functions that move a body's atoms between its bitmap and the grid.

#include <vector>

#include "bodies/grid/blades.hpp"

namespace scree {

/// An atom that a body has pushed out of the grid.
struct Displaced {
    Point cell;
    Atom atom;
    bool rested_on_body = false;
    const Blade::Face* ploughed_by = nullptr;
};

/// Takes a body's atoms out of the grid and into its bitmap.
void lift(Matter& matter, Body& body);

/// The part of `lift` that threads can do for different bodies at once. The caller must disown the cells
/// that it returns.
std::vector<Point> take_atoms(Matter& matter, Body& body);

/// Takes those of a body's atoms out of the grid whose cells are among `cells`, which are sorted `by_column`.
void hide_atoms(Matter& matter, Body& body, std::span<const Point> cells);

/// Writes a body's hidden atoms into the grid, except where there is terrain, another body, or a grounded grain
/// that `blade` does not cut. The blade may be null. Returns the atoms that were in the way, at most `space` of
/// them. The caller must put those back.
std::vector<Displaced> rasterize_hidden(Matter& matter, Body& body, Ground& ground, const Blade* blade,
                                        std::size_t space);

/// Whether any of a body's atoms in the grid has changed material.
bool has_changed(const Matter& matter, const Body& body);

/// Drops from a body whatever has burnt, melted, dissolved or been erased.
void note_losses(Matter& matter, Body& body);

}  // namespace scree
