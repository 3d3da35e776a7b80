#pragma once

#include <string>

#include "scree/game/command.hpp"

namespace scree {

enum class Tip : std::uint8_t { Round, Square, Spray };
/// `Usual` lets solids go over anything, and pours the rest around what was built.
enum class Coverage : std::uint8_t { Usual, Everything, Empty, OneMaterial };

/// What the tools draw with.
struct Brush {
    std::string material = "sand";
    int radius = 5;
    Tip tip = Tip::Round;
    Coverage coverage = Coverage::Usual;
    std::string replaces;  ///< what was under the pointer when the button went down
    Color color{230, 60, 90};
    bool is_colored = false;  ///< what it draws is painted

    std::string words = "Scree";
    int text_height = 32;
    bool makes_bodies = false;  ///< of text, lines, rectangles and ellipses

    std::optional<Color> paint() const { return is_colored ? std::optional(color) : std::nullopt; }
    void resize(int notches);
    void cycle_material(const Catalogue& materials, int step);

    Line line(Point from, Point to) const { return {from, to, 2 * radius + 1, tip == Tip::Square}; }
    /// A whole shape, in the brush's material.
    Draw fill(const Shape& shape, const Catalogue& materials) const;
    /// A freehand stroke. A `pour` is what a held brush adds in each tick.
    Draw stroke(Point from, Point to, const Catalogue& materials) const;
    std::optional<Draw> pour(Point cell, const Catalogue& materials) const;
};

}  // namespace scree
