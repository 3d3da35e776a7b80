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
#include "scree/world/scripts.hpp"

namespace scree {

/// The state that heat and the cell rules may use. They own nothing but the atoms, and queue work for later
/// phases in these lists.
struct RuleAccess : CellAccess {
    const Air& air;
    ParticleLayer& particles;
    std::vector<Blast>& blasts;
    std::vector<Gust>& gas_sources;
    std::vector<Point>& cuts;
    std::vector<Event>& events;
};

/// The state that the powder solver may use, as it slows grains in necks and lets slopes slump.
struct PowderAccess : CellAccess {
    ParticleLayer& particles;
};

/// The state that blasts, rays and particles may use. These phases own `particles` and `blasts`.
struct FlightAccess : CellAccess {
    const Air& air;
    const std::vector<Body>& bodies;
    ParticleLayer& particles;
    std::vector<Blast>& blasts;
    std::vector<Gust>& gas_sources;
    std::vector<Impulse>& impulses;
    std::vector<Point>& cuts;
    std::vector<Point>& footings;
    std::vector<Event>& events;
};

/// The state that liquid and sealed air may use. The two share one pressure solve, and own `liquid` and the
/// chambers in `air`.
struct FluidAccess : CellAccess {
    const std::vector<Body>& bodies;
    LiquidState& liquid;
    Air& air;
    HandOver& hand_over;
    ParticleLayer& particles;
    std::vector<Point>& cuts;
    std::vector<Event>& events;
};

/// The state that the wind solver may use. It owns the air cells and the gusts in `air`.
struct WindAccess : CellAccess {
    const std::vector<Body>& bodies;
    Air& air;
    ParticleLayer& particles;
};

/// The state that circuits may use. They own `open_doors`, and write to bodies in order to open the doors in
/// them and to apply the pull of magnets. They read the joints to find the dynamos.
struct SignalAccess : CellAccess {
    const Air& air;
    const LiquidState& liquid;
    const std::vector<Joint>& joints;
    OpenDoors& open_doors;
    std::vector<Body>& bodies;
    ParticleLayer& particles;
    std::vector<Gust>& gas_sources;
};

/// The state that the materials' scripts may use. They own `stopped`.
struct ScriptAccess : CellAccess {
    const StructureState& structures;
    std::vector<StoppedScript>& stopped;
    std::vector<Blast>& blasts;
    std::vector<Point>& cuts;
    std::vector<PrintedLine>& printed;
};

/// The state that decides what is wired to what. It is only read, so the window can use it too.
struct CircuitAccess {
    const Matter& matter;
    const OpenDoors& open_doors;
    const std::vector<Body>& bodies;
};

}  // namespace scree
