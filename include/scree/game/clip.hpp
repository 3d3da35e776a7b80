#pragma once

#include <memory>
#include <vector>

#include "scree/world/world.hpp"

namespace scree {

/// A joint in a clip, by the cells that it holds.
struct ClipJoint {
    JointKind kind = JointKind::Pin;
    Point first;
    Point second;
    float speed = 0;
};

/// A piece of a world that can be pasted into any other.
struct Clip {
    static constexpr int longest_side = 4096;

    std::shared_ptr<const MaterialTable> materials;
    Raster<Atom> atoms;
    Raster<std::uint16_t> bodies;  ///< the same number for the atoms of one body, and 0 for the rest
    std::uint16_t player = 0;      ///< the number of that body
    std::vector<ClipJoint> joints;

    Clip turned_clockwise() const;
    Clip mirrored() const;
};

/// `area` must lie within the world.
Clip copy_from(const World& world, Rect area);

}  // namespace scree
