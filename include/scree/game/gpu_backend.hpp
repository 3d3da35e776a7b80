#pragma once

#include <string>

#include "scree/world/world.hpp"

namespace scree {

/// Another engine, that has a world's cells for a while and ticks in the sandbox's place. The world's own grid
/// is then a copy, which is brought up to date only where it is asked about.
///
/// Nothing here throws. After a failure, all of it does nothing.
class GpuBackend {
public:
    GpuBackend() = default;
    virtual ~GpuBackend() = default;
    GpuBackend(const GpuBackend&) = delete;
    GpuBackend& operator=(const GpuBackend&) = delete;

    /// Starts afresh, with all of a world.
    virtual void load(World& world) = 0;
    /// Takes in an area that has been fetched and then changed.
    virtual void store(World& world, Rect area) = 0;
    virtual void fetch(World& world, Rect area) = 0;
    virtual void tick(const World& world) = 0;

    virtual std::size_t awake_chunks() const = 0;
    /// Evenly spaced atoms, without fetching the rest.
    virtual Raster<Atom> sample(Point count) = 0;
    /// Why it cannot go on; empty while it can.
    virtual std::string failure() = 0;
};

}  // namespace scree
