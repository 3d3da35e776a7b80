// Pictures of atoms without OpenGL, for thumbnails and for animations of a run.
#include "scree/files/pictures/picture.hpp"

#include "scree/world/joint_picture.hpp"

namespace scree {

namespace {

constexpr Color backdrop{19, 22, 30};
constexpr Color ablaze{255, 130, 35};

Pixel look_of(const Atom& atom, const MaterialTable& materials) {
    if (atom.material == empty_id) return {};
    const Material& material = materials[atom.material];
    const float stage = static_cast<float>(atom.stage()) / Atom::stage_mask;
    Color color = color_of(atom, material);
    float cover = 1;
    if (material.behavior == Behavior::Plasma)
        color = mixed(material.colors[0], material.colors[1], stage);
    else if (material.behavior == Behavior::Gas)
        cover = 0.55F * (1 - stage * stage);
    else if (atom.mode() == Mode::Burning)
        color = mixed(ablaze, color, stage);
    else if (atom.mode() == Mode::Live)
        color = material.lamp ? Color{255, 245, 190} : mixed(color, {190, 235, 255}, 0.6F);
    else if (const float glow = (static_cast<float>(to_celsius(atom.heat)) - 400) / 900;
             glow > 0 && material.glow < 0.5)
        color = mixed(color, ablaze, std::min(glow, 0.9F));
    return {color, static_cast<std::uint8_t>(255 * cover)};
}

/// Draws a grid of atoms, scaled down to fit `largest`. It takes at most 2 x 2 samples for each pixel.
template <class AtomAt>
Picture sampled(Point size, Point largest, const MaterialTable& materials, AtomAt atom_at) {
    Picture samples(fitted(size, fitted(size, largest) * 2));
    const Point count = samples.size();
    samples.bounds().for_each([&](Point at) {
        samples[at] = look_of(atom_at(Point{at.x * size.x / count.x, at.y * size.y / count.y}), materials);
    });
    return shrunk(samples, fitted(size, largest));
}

}  // namespace

Picture view_of(const World& world, Point largest) {
    const Point size = world.grid.size();
    Picture picture =
        sampled(size, largest, *world.materials, [&](Point cell) { return world.grid.get(cell); });
    for (const Particle& particle : world.particles) {
        const Point cell = cell_at(particle.position);
        if (picture.size() == size && world.grid.bounds().contains(cell) && particle.waited == 0)
            picture[cell] = look_of(particle.atom, *world.materials);
    }
    paint_joints(world, world.grid.bounds(), [&](Point cell, Color color) {
        picture[{cell.x * picture.size().x / size.x, cell.y * picture.size().y / size.y}] = {color, 255};
    });
    for (Pixel& pixel : picture.values())
        if (pixel.alpha != 255)
            pixel = {pixel.alpha == 0 ? backdrop
                                      : mixed(backdrop, pixel.color, static_cast<float>(pixel.alpha) / 255),
                     255};
    return picture;
}

Picture view_of(const Clip& clip, Point largest) {
    const Raster<Atom> atoms = clip.shown_atoms();
    return sampled(atoms.size(), largest, *clip.materials, [&](Point cell) { return atoms[cell]; });
}

}  // namespace scree
