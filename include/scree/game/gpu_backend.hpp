#pragma once

#include <string>

#include "scree/world/world.hpp"

namespace scree {

/// The interface of the GPU engine, which takes over a world's cells and ticks in the sandbox's place. The
/// world's own grid is then a copy, which is up to date only where it has been fetched.
///
/// No method throws. After a failure, they all do nothing.
class GpuBackend {
public:
    GpuBackend() = default;
    virtual ~GpuBackend() = default;
    GpuBackend(const GpuBackend&) = delete;
    GpuBackend& operator=(const GpuBackend&) = delete;

    /// Uploads a whole world, in place of whatever the GPU had.
    virtual void load(World& world) = 0;
    /// Uploads an area that has been fetched and then changed on the CPU.
    virtual void store(World& world, Rect area) = 0;
    virtual void fetch(World& world, Rect area) = 0;
    virtual void tick(const World& world) = 0;

    virtual std::size_t awake_chunks() const = 0;
    /// Returns `count` evenly spaced atoms along each axis, without fetching the rest.
    virtual Raster<Atom> sample(Point count) = 0;
    /// Returns why the backend cannot go on, or an empty string while it works.
    virtual std::string failure() = 0;
};

}  // namespace scree
