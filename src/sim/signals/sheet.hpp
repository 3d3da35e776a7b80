#pragma once

#include <vector>

#include "scree/sim/access.hpp"

namespace scree::signals {

/// All that a circuit knows of a cell.
struct Site {
    MaterialId material = empty_id;  ///< empty, unless it is fixed or has a part in circuits
    std::uint8_t state = 0;          ///< as the atom's, if that is the circuit's doing
    bool conducts = false;
    bool is_open = false;  ///< a door that is out of the grid

    friend bool operator==(Site, Site) = default;
};

/// What each material is to a circuit.
enum class Role : std::uint8_t {
    None,
    Wall,
    Crossing,
    Conductor,  ///< one that always is
    Device,     ///< a gate, a sensor, a battery, and so on
    Variable,   ///< a switch, a thermistor or an appliance, whose whole atom must be read
};
constexpr bool is_part(Role role) {
    return role == Role::Conductor || role == Role::Device || role == Role::Variable;
}
using Roles = std::array<Role, 256>;
Roles roles_of(const MaterialTable& materials);

/// The cells of one part that are joined by their sides, within one sheet.
struct Piece {
    std::vector<Point> cells;
};

/// How much of the netlist has to be worked out again, from the least to the most.
enum class Change : std::uint8_t {
    None,
    Contacts,  ///< the parts are the same, but a body may touch other things than before
    Parts,
};

/// The circuitry of one chunk's terrain, or of one body. A body's is traced in its bitmap, since turning it in
/// the grid would part some wires and join others.
struct Sheet {
    static constexpr int no_piece = -1;

    int body = 0;  ///< an id; 0 for a chunk's
    Point origin;  ///< of the chunk
    Placement placement;

    bool is_visited = false;

    Raster<Site> sites;
    Raster<int> piece_numbers;
    std::vector<Piece> pieces;
    std::vector<Point> rim;        ///< the cells that may touch another piece, here or beyond the sheet
    std::vector<Point> neighbors;  ///< the offsets of the chunks that its parts border on
    int first_piece = 0;           ///< its place among those of all sheets

    /// These return how it differs from the last time, which must have been in the last tick.
    Change read_chunk(const Matter& matter, const OpenDoors& doors, const Roles& roles);
    Change read_body(const Matter& matter, const Roles& roles, const Body& source);

private:
    bool read_row(const Matter& matter, const OpenDoors& doors, const Roles& roles, const Chunk& chunk, int y);
    void trace(const Roles& roles, const Body* source);
    void flood_piece(Point start);
    void survey_rim(const Roles& roles, const Body* source, Point cell);
};

}  // namespace scree::signals
