#pragma once

// What each phase of the simulation may read and write. A phase takes one of these structs in place of the
// whole world. All of them may change the atoms in the grid, through `CellAccess`. Of the other members, the
// const ones are only read.

#include <vector>

#include "scree/world/air.hpp"
#include "scree/world/body_state.hpp"
#include "scree/world/doors.hpp"
#include "scree/world/event.hpp"
#include "scree/world/hand_over.hpp"
#include "scree/world/liquid.hpp"
#include "scree/world/matter.hpp"
#include "scree/world/particles.hpp"

namespace scree {

/// For heat and the cell rules. They own no state but the atoms, and leave work in the lists of later phases.
struct RuleAccess : CellAccess {
    const Air& air;
    ParticleLayer& particles;
    std::vector<Blast>& blasts;
    std::vector<Gust>& puffs;
    std::vector<Point>& cuts;
    std::vector<Event>& events;
};

/// For necks and slopes of powder.
struct PowderAccess : CellAccess {
    ParticleLayer& particles;
};

/// For blasts, rays and particles. These own `particles` and `blasts`.
struct FlightAccess : CellAccess {
    const Air& air;
    const std::vector<Body>& bodies;
    ParticleLayer& particles;
    std::vector<Blast>& blasts;
    std::vector<Gust>& puffs;
    std::vector<Impulse>& impulses;
    std::vector<Point>& cuts;
    std::vector<Point>& footings;
    std::vector<Event>& events;
};

/// For liquid and sealed air, which share one pressure solve. These own `liquid` and the chambers in `air`.
struct FluidAccess : CellAccess {
    const std::vector<Body>& bodies;
    LiquidState& liquid;
    Air& air;
    HandOver& hand_over;
    ParticleLayer& particles;
    std::vector<Point>& cuts;
    std::vector<Event>& events;
};

/// For the wind, which owns the air cells and the gusts in `air`.
struct WindAccess : CellAccess {
    const std::vector<Body>& bodies;
    Air& air;
    ParticleLayer& particles;
};

/// For circuits, which own `open_doors`. They write to bodies to work the doors in them, and for magnets.
struct SignalAccess : CellAccess {
    const Air& air;
    const LiquidState& liquid;
    OpenDoors& open_doors;
    std::vector<Body>& bodies;
    ParticleLayer& particles;
    std::vector<Gust>& puffs;
};

}  // namespace scree
