#pragma once

#include "sim/flow/board.hpp"
#include "sim/flow/pressure.hpp"

namespace scree {

/// Liquid with momentum and pressure, and sealed air; docs/architecture.md describes the method. Its three
/// phases come in this order. Bodies may move between the last two, and nothing else may change the grid.
class Flow {
public:
    Flow(World& world, Workers& workers)
        : world_(world), workers_(workers), tiles_(world), solver_(workers), board_(tiles_) {}

    void solve_pressure(std::span<Chunk* const> awake);
    void level_calm_pools();
    void carry_atoms();

private:
    std::vector<Point> seeds(std::span<Chunk* const> awake);
    void recall_becalmed();
    void note_becalmed();
    void note_seals();
    void read_gauges(std::span<const float> pressures);

    World& world_;
    Workers& workers_;
    flow::Tiles tiles_;
    flow::Network network_;
    flow::PressureSolver solver_;
    flow::Board board_;
};

}  // namespace scree
