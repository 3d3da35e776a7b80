#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "scree/base/workers.hpp"
#include "scree/sim/access.hpp"
#include "scree/world/world.hpp"

namespace scree {

class Liquid;
class Conduction;
class Wind;
class Signals;

/// The places where the cell rules saw powder move in this tick. The powder solver starts from them.
struct MovingGrains {
    /// Grains that slid on a slope that may be steeper than its angle of repose.
    std::vector<Point> slides;
    /// Falling grains with a wall on their left, which may be the edge of a neck (a narrow opening).
    std::vector<Point> lips;
    /// The cells of running conveyors that have a grain on them with room ahead of it.
    std::vector<Point> belts;
};

/// The simulation of one world's atoms, with a method for each phase of a tick. It keeps only scratch memory
/// between ticks. docs/architecture.md gives the order of the phases.
class Simulation {
public:
    Simulation(World& world, Workers& workers);
    ~Simulation();
    Simulation(const Simulation&) = delete;
    Simulation& operator=(const Simulation&) = delete;

    /// Decides which cells this tick looks at. It comes before every other phase.
    void wake();
    void conduct_heat();
    void fall_and_rise();
    void run_checkerboard();
    void slump_powders();

    void set_off_blasts();
    void fly_particles();
    // The next four phases are interleaved with those of the rigid bodies. hand_over.hpp describes the data
    // that passes between the two.
    void solve_pressure();
    void settle_liquid();
    void advect_liquid();
    void place_displaced_atoms();
    void move_air();
    void work_circuits();
    /// Runs each awake atom's script. Returns the boxes in which scripts have drawn over bodies.
    std::vector<Rect> run_scripts();

    /// The chunks that were awake in the last tick, sorted by column and then by row.
    std::span<Chunk* const> awake_chunks() const { return awake_; }

private:
    const Schedule& schedule_;
    CellAccess cells_;
    RuleAccess rules_;
    PowderAccess powders_;
    FlightAccess flight_;
    FluidAccess fluids_;
    WindAccess winds_;
    SignalAccess circuits_;
    ScriptAccess scripts_;

    Workers& workers_;
    std::vector<Chunk*> awake_;
    MovingGrains grains_;
    std::unique_ptr<Conduction> conduction_;
    std::unique_ptr<Liquid> liquid_;
    std::unique_ptr<Wind> wind_;
    std::unique_ptr<Signals> signals_;
};

/// Which of the checkerboard's four passes runs a chunk.
constexpr int pass_of(Point chunk) {
    return (chunk.x & 1) + 2 * (chunk.y & 1);
}

/// An instruction set that the row routines were compiled for.
struct VectorTarget {
    std::int64_t id = 0;
    std::string name;
};

/// Lists the instruction sets that this processor supports, best first. The last is plain C++.
std::vector<VectorTarget> vector_targets();

/// For tests: makes the whole process use one target. Id 0 goes back to the best.
void force_vector_target(const VectorTarget& target);

}  // namespace scree
