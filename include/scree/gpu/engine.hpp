#pragma once

#include <memory>

#include "scree/game/gpu_backend.hpp"
#include "scree/render/cell_source.hpp"

namespace scree::gpu {

/// Pull passes go from one buffer to another, and repeat exactly. Atomic ones work in one, and do not.
enum class Schedule : std::uint8_t { Pull, Atomic };

inline constexpr std::string_view what_stands_still =
    "On the GPU, bodies, pressure, air, blasts, circuits, rays, life and goals stand still, and there is no "
    "rewind. "
    "All of it comes back on the CPU.";

class Device;

/// Runs a world's cells on the GPU. The OpenGL context that is current must outlive it.
class Engine final : public GpuBackend, public CellSource {
public:
    explicit Engine(Schedule schedule);
    ~Engine() override;

    void load(World& world) override;
    void store(World& world, Rect area) override;
    void fetch(World& world, Rect area) override;
    void tick(const World& world) override;
    std::size_t awake_chunks() const override { return awake_chunks_; }
    Raster<Atom> sample(Point count) override;
    std::string failure() override;

    void fill(const gl::Texture& texture, Point corner, int stride, const Legend* legend) const override;

    Schedule schedule() const { return schedule_; }
    /// As the driver calls it.
    static std::string device_name();

private:
    bool works() { return failure().empty() && device_; }

    Schedule schedule_;
    std::unique_ptr<Device> device_;
    std::shared_ptr<const MaterialTable> materials_;
    Raster<std::uint32_t> fetched_at_;  ///< for each tile, the step that the world's copy is of
    std::size_t awake_chunks_ = 0;
    std::string failure_;
};

/// The seed of the random numbers of a tick.
std::uint32_t key_of(const World& world);

}  // namespace scree::gpu
