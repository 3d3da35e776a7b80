#pragma once

#include <memory>
#include <vector>

#include "scree/bodies/bodies.hpp"

namespace scree {

/// A piece of a world that can be pasted into any other.
struct Clip {
    static constexpr int longest_side = 4096;

    std::shared_ptr<const MaterialTable> materials;
    Raster<Atom> atoms;
    Raster<std::uint16_t> owners;  ///< for the atoms of a body, its place in `bodies` from 1; 0 for the rest
    std::vector<BodyOptions> bodies;
    std::vector<Join> joints;

    Clip turned_clockwise() const;
    Clip mirrored() const;
};

/// `area` must lie within the world.
Clip copy_from(const World& world, Rect area);

}  // namespace scree
