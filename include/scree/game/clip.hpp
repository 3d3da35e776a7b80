#pragma once

#include <memory>
#include <vector>

#include "scree/bodies/bodies.hpp"

namespace scree {

/// A rectangular piece of a world that can be pasted into any other. All places in it are measured from its
/// top left corner.
struct Clip {
    static constexpr int longest_side = 4096;

    std::shared_ptr<const MaterialTable> materials;
    Raster<Atom> atoms;  ///< the grid, with empty cells where bodies are
    /// Each has its own bitmap and pose, and all its atoms in that bitmap. Their ids only link them to joints.
    std::vector<Body> bodies;
    std::vector<Joint> joints;
    std::vector<Particle> particles;
    std::vector<PlacedAtom> open_doors;
    std::vector<Chamber> chambers;  ///< the sealed air that lies wholly within it

    Clip turned_clockwise() const;
    Clip mirrored() const;
    /// The atoms as a grid would show them, with those of the bodies.
    Raster<Atom> shown_atoms() const;
    /// Calls `visit` with every atom, wherever the clip keeps it.
    static void for_each_atom(Either<Clip> auto& clip, auto visit) {
        for (auto& atom : clip.atoms.values()) visit(atom);
        for (auto& body : clip.bodies)
            for (auto& atom : body.atoms.values()) visit(atom);
        for (auto& particle : clip.particles) visit(particle.atom);
        for (auto& door : clip.open_doors) visit(door.atom);
    }
};

/// Takes all that lies in `area`, which must be within the world. Of a body that lies partly outside the area,
/// it takes the part inside.
Clip copy_from(const World& world, Rect area);

/// The names of the materials that its atoms are of, or that they copy or would set as.
std::vector<std::string> materials_in(const Clip& clip);

}  // namespace scree
