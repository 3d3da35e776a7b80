#include "scree/gpu/engine.hpp"

#include <utility>

#include "gpu/device.hpp"

namespace scree::gpu {
namespace {

Cell cell_of(const World& world, const Chunk& chunk, Point local) {
    const Atom atom = chunk.cells.get(local);
    return packed(atom, (*world.materials)[atom.material], has_bit(chunk.owned[local.y], local.x));
}

Rect inside_of(Point tile, const Grid& grid) {
    return Rect::sized(here - tile * chunk_size, grid.size()).clipped_to({0, 0, chunk_size, chunk_size});
}

/// Copies a fetched tile into the world. Only the cells that differ are written, so that the others keep the
/// fields that the GPU lacks, and stay asleep.
void take_back(World& world, Point tile, const TileCells& cells) {
    inside_of(tile, world.grid).for_each([&](Point local) {
        const Chunk& chunk = world.grid.chunk(tile);
        const Cell cell = cells[local.y * chunk_size + local.x];
        if (cell != cell_of(world, chunk, local))
            world.grid.set(tile * chunk_size + local, unpacked(cell, chunk.cells.get(local), *world.materials));
    });
}

/// Puts each particle into the cell that it is passing, if that is free. The rest, and all rays, wait for the
/// CPU engine.
void land_particles(World& world) {
    std::erase_if(world.particles, [&](const Particle& particle) {
        const Point cell = cell_at(particle.position);
        if (!world.grid.bounds().contains(cell) || world.grid.material(cell) != empty_id ||
            (*world.materials)[particle.atom.material].is_ray())
            return false;
        world.grid.set(cell, particle.atom);
        return true;
    });
}

}  // namespace

std::uint32_t key_of(const World& world) {
    return static_cast<std::uint32_t>(world.random().bits());
}

Engine::Engine(Schedule schedule) : schedule_(schedule) {}

Engine::~Engine() = default;

std::string Engine::device_name() {
    return reinterpret_cast<const char*>(glGetString(GL_RENDERER));
}

std::string Engine::failure() {
    if (!failure_.empty() || !device_) return failure_;
    if (gl::is_context_lost())
        failure_ = "the graphics driver was reset";
    else if (const GLenum error = glGetError(); error != GL_NO_ERROR)
        failure_ = error == GL_OUT_OF_MEMORY ? "the graphics card has too little memory for this world"
                                             : "OpenGL reported error " + std::to_string(error);
    return failure_;
}

void Engine::load(World& world) {
    try {
        if (GLAD_GL_VERSION_4_3 == 0)
            throw std::runtime_error("it needs OpenGL 4.3, which is not to be had here");
        // This clears any OpenGL error that drawing has left, so that it is not taken for this engine's.
        glGetError();
        if (!device_) device_ = std::make_unique<Device>(schedule_);
        device_->resize(world.grid.size(), world.grid.edges());
    } catch (const std::runtime_error& error) {
        failure_ = error.what();
        return;
    }
    fetched_at_ = Raster<std::uint32_t>(chunks_of(world.grid.bounds()).size());
    std::ranges::fill(fetched_at_.values(), device_->steps());
    store(world, world.grid.bounds());
}

void Engine::store(World& world, Rect area) {
    if (area.empty() || !works()) return;
    if (std::exchange(materials_, world.materials) != world.materials) device_->set_tables(Tables(*materials_));
    if (area == world.grid.bounds()) land_particles(world);
    chunks_of(area).for_each([&](Point tile) {
        const Chunk* chunk = world.grid.find_chunk(tile);
        if (chunk == nullptr) return;
        TileCells cells{};
        inside_of(tile, world.grid).for_each([&](Point local) {
            cells[local.y * chunk_size + local.x] = cell_of(world, *chunk, local);
        });
        device_->write(tile, cells);
        awake_chunks_ = std::max<std::size_t>(awake_chunks_, 1);
    });
}

void Engine::fetch(World& world, Rect area) {
    area = area.clipped_to(world.grid.bounds());
    if (area.empty() || !works()) return;
    const Raster<std::uint32_t> last_active = device_->read_last_active_steps();
    chunks_of(area).for_each([&](Point tile) {
        if (last_active[tile] <= std::exchange(fetched_at_[tile], device_->steps())) return;
        TileCells cells{};
        device_->read(tile, cells);
        if (works()) take_back(world, tile, cells);
    });
}

void Engine::tick(const World& world) {
    if (works()) awake_chunks_ = device_->step(world.tick, key_of(world), to_heat(world.air.weather.celsius));
}

Raster<Atom> Engine::sample(Point count) {
    Raster<Atom> atoms(count);
    if (!works()) return atoms;
    const Raster<Cell> cells = device_->sample(count);
    std::ranges::transform(cells.values(), atoms.values().begin(),
                           [&](Cell cell) { return unpacked(cell, {}, *materials_); });
    return atoms;
}

void Engine::fill(const gl::Texture& texture, Point corner, int stride, const Legend* legend) const {
    if (device_ && failure_.empty()) device_->show(texture, corner, stride, legend);
}

}  // namespace scree::gpu
