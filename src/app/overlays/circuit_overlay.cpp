#include "app/overlays/circuit_overlay.hpp"

#include "app/overlays/canvas.hpp"

namespace scree {
namespace {

/// The symbols are those of IEC 60617, where it has one that is text.
const char* symbol_of(Behavior gate) {
    switch (gate) {
        case Behavior::And: return "&";
        case Behavior::Or: return "≥1";
        case Behavior::Xor: return "=1";
        case Behavior::Not: return "¬";
        case Behavior::Delay: return "Δt";
        case Behavior::Latch: return "SR";
        default: return "T";
    }
}

}  // namespace

void CircuitOverlay::update(std::optional<Point> hovered) {
    const World& world = game_.world();
    if (throttle_.is_due()) {
        map_.emplace(CircuitAccess{world, world.open_doors, world.bodies});
        lit_net_.reset();
    }
    if (!map_) return;
    // The map may be some ticks old, and so may name a body that is gone or has lost atoms.
    const auto exists = [&](const Anchor& anchor) {
        const Body* body = world.find_body(anchor.body);
        return !anchor.on_body() || (body != nullptr && body->slots.bounds().contains(anchor.cell));
    };
    symbols_.clear();
    for (const CircuitMap::Gate& gate : map_->gates())
        if (exists(gate.middle))
            symbols_.push_back({symbol_of(gate.behavior), world.position_of(gate.middle),
                                std::sqrt(static_cast<float>(gate.size))});

    const bool is_in_world = hovered && world.grid.bounds().contains(*hovered);
    const std::optional<int> net = is_in_world ? map_->net_at(world.anchor_at(*hovered)) : std::nullopt;
    if (std::exchange(lit_net_, net) != net || !net)
        lit_anchors_ = net ? map_->cells_of(*net) : std::vector<Anchor>();
    lit_cells_.clear();
    const Rect visible = camera_.visible_cells();
    for (const Anchor& anchor : lit_anchors_)
        if (exists(anchor) && visible.contains(world.cell_of(anchor)))
            lit_cells_.push_back(world.cell_of(anchor));
}

void CircuitOverlay::draw(const Gui& gui, std::optional<Point> hovered) {
    if (game_.gpu() != nullptr) return;
    if (!game_.is_busy()) update(hovered);
    const Canvas canvas(gui, camera_);
    canvas.cells(lit_cells_, IM_COL32(255, 240, 150, 150));

    const Rect visible = camera_.visible_cells();
    for (const Symbol& symbol : symbols_) {
        // A symbol is about as large as its gate. One that would hide the gate's wires is left out.
        const float scale = symbol.side * camera_.pixels_per_cell() / gui.pixels(20);
        if (scale >= 0.4F && visible.contains(cell_at(symbol.place)))
            canvas.tag(symbol.place, symbol.text, {0.5F, 0.5F}, std::clamp(scale, 0.7F, 1.0F));
    }
}

}  // namespace scree
