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
    Raster<Atom> atoms;  ///< The grid's atoms. The cells that bodies cover are empty here.
    /// Each body has its own bitmap and pose, and keeps all its atoms in that bitmap. The ids of the bodies
    /// serve only to link them to the joints.
    std::vector<Body> bodies;
    std::vector<Joint> joints;
    std::vector<Particle> particles;
    std::vector<PlacedAtom> open_doors;
    std::vector<Chamber> chambers;  ///< The chambers of sealed air that lie wholly within the clip.
    std::vector<Sign> signs;

    Clip turned_clockwise() const;
    Clip mirrored() const;
    /// Returns the clip's grid with the atoms of the bodies drawn into it, as a world would show them.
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

/// Copies everything that lies in `area`, which must be within the world. A body that lies partly outside the
/// area is cut down to the part inside.
Clip copy_from(const World& world, Rect area);

/// Returns the names of the materials that a clip refers to: those of its atoms, those that its cloners copy,
/// and those that its molten atoms would freeze into.
std::vector<std::string> materials_in(const Clip& clip);

}  // namespace scree
