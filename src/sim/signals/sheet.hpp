#pragma once

// Sheets, which are cached maps of the circuit parts in one chunk or one body.

#include <span>
#include <vector>

#include "scree/sim/access.hpp"

namespace scree::signals {

/// The properties of one cell that matter to circuits.
struct Site {
    /// The atom's material if it is fixed or takes part in circuits, and empty otherwise.
    MaterialId material = empty_id;
    /// The atom's state if that holds a signal, and zero otherwise.
    std::uint8_t state = 0;
    bool conducts = false;
    /// Whether the cell belongs to an open door, whose atom is out of the grid.
    bool is_open = false;

    friend bool operator==(Site, Site) = default;
};

/// The role that a material plays in circuits.
enum class Role : std::uint8_t {
    None,
    Wall,
    Crossing,
    /// A material that conducts in any state.
    Conductor,
    Device,    ///< a gate, a sensor, a battery, and so on
    Variable,  ///< a switch, a thermistor or an appliance, whose whole atom must be read
};
constexpr bool is_part(Role role) {
    return role == Role::Conductor || role == Role::Device || role == Role::Variable;
}
using Roles = std::array<Role, 256>;
Roles roles_of(const MaterialTable& materials);

/// A 4-connected group of cells of one material within one sheet. A part that spans chunks has a piece in each.
struct Piece {
    std::span<const Point> cells;
};

/// How much of the netlist has to be worked out again, from the least to the most.
enum class Change : std::uint8_t {
    None,
    Contacts,  ///< the parts are the same, but a body may touch other things than before
    Parts,
};

/// Fewer sheets than this are not worth a second thread.
inline constexpr int sheets_worth_sharing = 8;

/// The circuitry of one chunk's terrain, or of one body. A body's sheet is traced in the body's own bitmap,
/// because rotating it into the grid would break some wires and join others.
struct Sheet {
    static constexpr int no_piece = -1;

    /// The id of the body, or 0 for the sheet of a chunk.
    int body = 0;
    /// The top left cell of the chunk.
    Point origin;
    Placement placement;

    bool is_visited = false;

    Raster<Site> sites;
    Raster<int> piece_numbers;
    std::vector<Piece> pieces;
    std::vector<Point> cells;      ///< those of all its pieces
    std::vector<Point> rim;        ///< the cells that may touch another piece, here or beyond the sheet
    std::vector<Point> neighbors;  ///< the offsets of the chunks that its parts border on
    /// The index of this sheet's first piece among the pieces of all sheets.
    int first_piece = 0;

    /// These two update the sheet from the world, and return what has changed. Once a sheet has been read, it
    /// must be read again in every tick.
    Change read_chunk(const Matter& matter, const OpenDoors& doors, const Roles& roles);
    Change read_body(const Matter& matter, const Roles& roles, const Body& source);

private:
    bool read_row(const Matter& matter, const OpenDoors& doors, const Roles& roles, const Chunk& chunk, int y);
    void trace(const Roles& roles, const Body* source);
    void flood_piece(Point start);
    void survey_rim(const Roles& roles, const Body* source, Point cell);
};

}  // namespace scree::signals
