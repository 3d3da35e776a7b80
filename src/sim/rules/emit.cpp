#include "sim/particles/rays.hpp"
#include "sim/rules/rules.hpp"

namespace scree {

void emit_beside(View& view, MaterialId product, std::optional<Heat> heat) {
    if (view.materials[product].is_ray()) {
        const Atom ray = view.materials.make(product, view.random);
        view.emit(here, ray, ray_velocity(view.materials[product], view.random));
        return;
    }
    for (const Point neighbor : four_neighbors)
        if (view.is_empty(neighbor)) return view.create(neighbor, product, heat);
}

Turn give_off(View& view) {
    emit_beside(view, view.material().gives_off.pick(view.random), {});
    return Turn::GoesOn;
}

void set_off(View& view) {
    if (!view.fling(here, ray_velocity(view.material(), view.random))) view.set(here, {});
}

void beam(View& view) {
    const Material& material = view.material();
    for (const Point way : four_neighbors) {
        const bool is_open = !view.bands.is_fixed(view.id(way)) || view.material(way).shading() < 1;
        if (!is_open || !view.succeeds(material.spread)) continue;
        Atom ray = view.materials.make(material.gives_off.pick(view.random), view.random);
        if (!view.materials[ray.material].is_ray()) continue;
        if (const Atom beamer = view.get(); beamer.is_painted()) ray.paint(beamer.extras.tint);
        view.emit(way, ray, ray_velocity(view.materials[ray.material], view.random, way));
    }
}

}  // namespace scree
