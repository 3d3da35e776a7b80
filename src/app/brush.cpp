#include "app/brush.hpp"

#include <algorithm>

namespace scree {

void Brush::resize(int notches) {
    radius = std::clamp(radius + notches * (1 + radius / 8), 0, largest_radius);
}

void Brush::cycle_material(const MaterialTable& materials, int step) {
    const auto listed = materials.listed();
    const auto place = std::ranges::find(listed, materials.find(material).value_or(empty_id)) - listed.begin();
    material = materials[listed[(place + step + std::ssize(listed)) % std::ssize(listed)]].name;
}

void Brush::press(Sandbox& sandbox, Point cell, bool erasing) {
    const World& world = sandbox.world();
    const bool on_switch = world.grid.bounds().contains(cell) &&
                           (*world.materials)[world.grid.material(cell)].behavior == Behavior::Switch;
    if (on_switch && !erasing) return sandbox.perform(Toggle{cell});
    erasing_ = erasing;
    tip_ = cell;
    stroke(sandbox, cell, cell, false);
}

void Brush::drag(Sandbox& sandbox, Point cell) {
    if (!tip_ || cell == *tip_) return;
    stroke(sandbox, *tip_, cell, false);
    tip_ = cell;
}

void Brush::pour(Sandbox& sandbox) const {
    if (tip_) stroke(sandbox, *tip_, *tip_, true);
}

void Brush::stroke(Sandbox& sandbox, Point from, Point to, bool pouring) const {
    const MaterialTable& materials = *sandbox.world().materials;
    Draw draw{.patches = {{erasing_ ? "empty" : material, Line{from, to, 2 * radius + 1}}}};
    if (!erasing_) {
        const MaterialId id = materials.require(material, {});
        const bool lives = materials[id].is_creature() || materials[id].behavior == Behavior::Grower;
        const bool builds = materials.bands().is_fixed(id) && !lives;
        if (builds && pouring) return;
        // What is poured goes around what was built.
        if (!builds) draw.over = Over::Fluids;
        if (pouring) draw.fill = 0.25;
        // Creatures come a few at a time, and not as a solid lump.
        if (lives) draw.fill = (pouring ? 0.15 : 1.0) / (1 + radius * radius);
    }
    sandbox.perform(draw);
}

}  // namespace scree
