#pragma once

#include <string>

#include "scree/game/command.hpp"

namespace scree {

enum class Tip : std::uint8_t { Round, Square, Spray };
/// Which atoms the brush may replace. With `Usual`, solids replace anything, and other materials flow around
/// what was built. A wire goes around the parts of circuits, such as crossings and switches.
enum class Coverage : std::uint8_t { Usual, Everything, Empty, OneMaterial };

/// The settings that the tools draw with: the material, the size, the shape and the paint.
struct Brush {
    std::string material = "sand";
    int radius = 5;
    Tip tip = Tip::Round;
    Coverage coverage = Coverage::Usual;
    std::string replaces;  ///< The material that was under the pointer when the button went down.
    Color color{230, 60, 90};
    bool is_colored = false;  ///< The atoms that the brush draws are painted in `color`.

    std::string words = "Scree";
    int text_height = 32;
    double celsius = 500;       ///< The temperature that a selection can be set to.
    bool washes = false;        ///< The paint tool takes paint off.
    bool makes_bodies = false;  ///< Text, lines, rectangles, ellipses and polygons become rigid bodies.

    std::optional<Color> paint() const { return is_colored ? std::optional(color) : std::nullopt; }
    void resize(int notches);
    void cycle_material(const Catalogue& materials, int step);

    Line line(Point from, Point to) const { return {from, to, 2 * radius + 1, tip == Tip::Square}; }
    /// The command that fills a shape with the brush's material.
    Draw fill(const Shape& shape, const Catalogue& materials) const;
    /// The command for one segment of a freehand stroke.
    Draw stroke(Point from, Point to, const Catalogue& materials) const;
    /// Whether the brush has a powder or a liquid that would fall from it as a stream.
    bool streams(const Catalogue& materials) const;
    /// The command that a held brush adds in a tick in which it moves along `path`, which has two cells or
    /// more. Building materials do not pour, except from the spray tip.
    std::optional<Draw> pour(std::span<const Point> path, const Catalogue& materials) const;
};

}  // namespace scree
