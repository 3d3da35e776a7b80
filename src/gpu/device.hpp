#pragma once

#include <deque>
#include <span>

#include "scree/gpu/engine.hpp"
#include "scree/gpu/tables.hpp"
#include "scree/render/gl.hpp"

namespace scree::gpu {

/// The cells of one tile, row by row.
using TileCells = std::array<Cell, chunk_area>;

/// The GPU engine's buffers and compute shaders. A *tile* is the GPU's copy of one chunk.
class Device {
public:
    /// The constructor and `resize` throw std::runtime_error if the GPU device cannot compile the shaders or
    /// hold the world.
    explicit Device(Schedule schedule);
    void resize(Point size, Edges edges);

    void set_tables(const Tables& tables) const;
    /// Uploads a tile's cells, and wakes the tile.
    void write(Point tile, const TileCells& cells) const;
    void read(Point tile, TileCells& cells) const;
    /// Returns, for each tile, the last step in which it may have changed.
    Raster<std::uint32_t> read_last_active_steps() const;
    std::uint32_t steps() const { return steps_; }

    /// Runs one tick, and returns how many tiles were awake. `key` seeds its random numbers.
    std::size_t step(std::int64_t tick, std::uint32_t key, Heat air);
    void show(const gl::Texture& texture, Point corner, int stride, const Legend* legend) const;
    Raster<Cell> sample(Point count) const;

private:
    struct Buffer : gl::Object {
        Buffer() : gl::Object(glGenBuffers, glDeleteBuffers) {}

        /// Allocates the buffer. If `contents` is null, it is filled with zeros.
        void allocate(std::size_t bytes, const void* contents = nullptr) const;
        void write(std::size_t offset, std::span<const std::byte> bytes) const;
    };

    void read_back(const Buffer& buffer, std::size_t offset, std::span<std::byte> bytes) const;
    void use(const gl::Program& program, const Buffer& source, const Buffer& target) const;
    std::size_t index_of(Point tile) const { return tile.y * tiles_.x + tile.x; }

    Schedule schedule_;
    gl::Program wake_;
    gl::Program show_;
    gl::Program sample_;
    std::deque<gl::Program> passes_;
    /// The double buffer of cells. Between ticks the first holds the world, and the second matches it in all
    /// sleeping tiles.
    std::array<Buffer, 2> cells_;
    Buffer traits_;
    Buffer recipes_;
    Buffer lists_;
    Buffer activity_;
    Buffer awake_list_;
    Buffer staging_;
    Point size_;
    Point tiles_;
    Edges edges_ = Edges::Closed;
    std::uint32_t steps_ = 0;
};

}  // namespace scree::gpu
