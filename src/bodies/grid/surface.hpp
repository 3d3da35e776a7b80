#pragma once

// What the air, thrusters and conveyors need to know of a body's shape.

#include <optional>
#include <vector>

#include "scree/world/body_state.hpp"

namespace scree {

/// A body's outline and the machines on it. Points are in the bitmap's frame, relative to the center of mass.
struct BodySurface {
    /// A short, straight piece of the outline that faces the open air, and no other part of the body.
    struct Panel {
        Vec2 middle;
        Vec2 normal;  ///< The outward unit normal.
        float width = 0;
        /// The panel's place on its edge, from -1 at the counterclockwise end to 1 at the clockwise end.
        float place = 0;
        float thinness = 0;  ///< 0 on a blunt part of the body, and 1 on a thin plate.
        float drag = 0;      ///< The factor C in the panel's drag.
    };

    /// The parts that stick out sideways at one end of a body, as the plate that would give the same lift.
    struct Fin {
        Vec2 middle;
        Vec2 normal;
        float chord = 0;
    };

    /// A thruster's atom that has open faces.
    struct Nozzle {
        Point slot;
        Point outward;  ///< The sum of the normals of those faces.
    };

    std::vector<Panel> panels;
    std::vector<Fin> fins;
    std::vector<Nozzle> nozzles;
    bool has_conveyor = false;
};

/// The surfaces of a world's bodies, each worked out when it is first needed. Like the colliders, they last as
/// long as the Box2D world, so a run from a keyframe finds the same ones.
class SurfaceCache {
public:
    /// Matches the entries to the bodies. The other functions take an index into that list.
    void synchronize(const BodyState& rigid);
    /// Threads may call this for different bodies at once.
    const BodySurface& of(std::size_t index, const Body& body, const MaterialTable& materials);
    /// Whether the body's surface has been worked out, and has a conveyor.
    bool has_conveyor(std::size_t index) const {
        const std::optional<BodySurface>& surface = entries_[index].surface;
        return surface && surface->has_conveyor;
    }

private:
    struct Entry {
        int id = 0;
        std::optional<BodySurface> surface;
    };

    std::vector<Entry> entries_;
};

}  // namespace scree
