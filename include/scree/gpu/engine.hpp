#pragma once

#include <memory>

#include "scree/game/gpu_backend.hpp"
#include "scree/render/cell_source.hpp"

namespace scree::gpu {

/// How the GPU updates cells. With `Pull`, each pass reads one buffer and writes another, and the result is
/// deterministic. With `Atomic`, atoms are swapped within one buffer by compare-and-swap, and it is not.
enum class Schedule : std::uint8_t { Pull, Atomic };

inline constexpr std::string_view what_stands_still =
    "On the GPU, bodies, pressure, air, blasts, circuits, rays, life, scripts and goals stand still, and there "
    "is no "
    "rewind. "
    "All of it comes back on the CPU.";

class Device;

/// The GPU engine, which simulates a world's cells in compute shaders. The current OpenGL context must outlive
/// it.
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
    /// Returns the name of the GPU device, as the driver reports it.
    static std::string device_name();

private:
    bool works() { return failure().empty() && device_; }

    Schedule schedule_;
    std::unique_ptr<Device> device_;
    std::shared_ptr<const MaterialTable> materials_;
    /// For each tile, the step at which the world's copy was last brought up to date.
    Raster<std::uint32_t> fetched_at_;
    std::size_t awake_chunks_ = 0;
    std::string failure_;
};

/// Returns the seed of the GPU's random numbers for the world's current tick.
std::uint32_t key_of(const World& world);

}  // namespace scree::gpu
