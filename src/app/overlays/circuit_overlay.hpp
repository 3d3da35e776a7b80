#pragma once

#include "app/overlays/overlays.hpp"
#include "scree/sim/circuit_map.hpp"

namespace scree {

/// The overlay that puts its symbol on each gate, and lights up the net under the pointer.
class CircuitOverlay {
public:
    CircuitOverlay(const Game& game, const TickRunner& ticks, const Camera& camera)
        : game_(game), camera_(camera), throttle_(game, ticks) {}

    void draw(const Gui& gui, std::optional<Point> hovered);

private:
    struct Symbol {
        const char* text = "";
        Vec2 place;
        float side = 0;  ///< The side of a square as large as the gate, in cells.
    };

    void update(std::optional<Point> hovered);

    const Game& game_;
    const Camera& camera_;

    Throttle throttle_;
    std::optional<CircuitMap> map_;
    std::optional<int> lit_net_;
    std::vector<Anchor> lit_anchors_;
    // These two are kept for the frames in which a tick is running.
    std::vector<Symbol> symbols_;
    std::vector<Point> lit_cells_;
};

}  // namespace scree
