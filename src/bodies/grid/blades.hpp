#pragma once

// The faces with which bodies push into resting grains.

#include "bodies/grid/ground.hpp"

namespace scree {

/// The cells of one body that have resting grains just ahead of them, in this tick.
struct Blade {
    struct Face {
        Point cell;
        Point way;        ///< Left, right or down.
        float speed = 0;  ///< The cell's speed along `way`, in cells a tick.
        /// The force with which the grains resist. It is 0 until the face touches them.
        float resistance = 0;
        bool is_blocked = false;  ///< Whether the face touches grains that are shut in.

        /// How many cells ahead the face may have an effect in this tick.
        int reach() const { return 2 + static_cast<int>(speed); }
    };

    int body = 0;
    /// Whether a motor or a piston holds the body to the world. Such a body cannot ride up over a heap, so it
    /// cuts with its whole outline. A free body cuts only with those sides that do not overhang.
    bool is_guided = false;
    /// The offset from the body's exact place to the one at which the grid shows it.
    Vec2 rounding;
    std::vector<Face> faces;

    /// Returns the face that moves into a cell in this tick, or null if there is none.
    const Face* face_entering(Point cell) const;
};

/// Returns the blade of a body from a list that is sorted by the bodies' ids, or null if it has none.
inline const Blade* find_blade(std::span<const Blade> blades, int body) {
    const auto found = std::ranges::lower_bound(blades, body, {}, &Blade::body);
    return found != blades.end() && found->body == body ? &*found : nullptr;
}

/// Finds a body's blade, which may have no faces. `velocity` is the one that its last step ended with. This
/// tick's loads must not be in it, because a drive or the grains may be about to cancel them.
Blade blade_of(const Matter& matter, Ground& ground, const Body& body, Twist velocity, bool is_guided);

/// Puts a grain that a face has displaced from `cell` back into the heap. Returns false if the heap has no
/// room.
bool plough(BodyAccess& world, const Body& body, const Blade::Face& face, Point cell, const Atom& grain);

}  // namespace scree
