#pragma once

#include <memory>

#include "scree/game/scene.hpp"
#include "scree/game/timings.hpp"
#include "scree/sim/simulation.hpp"

namespace scree {

/// A running world.
class Sandbox {
public:
    Sandbox(Scene scene, std::shared_ptr<const MaterialTable> materials, Workers& workers);

    void tick();
    /// Takes effect at once, between two ticks.
    void perform(const Command& command);
    /// Switches to another material table, which must have every material of this one.
    void adopt(std::shared_ptr<const MaterialTable> materials) { world_.adopt(std::move(materials)); }
    /// Stirs every cell. In a world at rest this changes nothing.
    void wake_all() { world_.grid.stir_all(); }

    const World& world() const { return world_; }
    const Bodies& bodies() const { return bodies_; }
    const Scene& scene() const { return scene_; }
    const Timings& timings() const { return timings_; }
    std::span<Chunk* const> awake_chunks() const { return simulation_.awake_chunks(); }

    /// Whether a tick would change nothing but the clock, now and from now on.
    bool at_rest() const { return world_.at_rest() && next_scripted_ == scene_.script.size(); }

private:
    void follow_script();

    Scene scene_;
    World world_;
    Simulation simulation_;
    Bodies bodies_;
    Timings timings_;
    std::size_t next_scripted_ = 0;
    std::uint64_t commands_this_tick_ = 0;
};

}  // namespace scree
