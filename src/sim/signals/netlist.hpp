#pragma once

// The netlist, which is the graph of circuit parts and of the nets that connect them.

#include "scree/base/buckets.hpp"
#include "sim/signals/contacts.hpp"

namespace scree::signals {

/// One part of a circuit: all the cells of one material that are joined by their sides.
struct Part {
    /// The portion of a part that lies in one sheet.
    struct Share {
        Sheet* sheet = nullptr;
        const Piece* piece = nullptr;
    };

    const Material* material = nullptr;
    bool conducts = false;
    std::span<const Share> shares;
    int size = 0;
    /// The net that the part belongs to. Conductors that touch share a net, and any other part has its own.
    int net = 0;

    // A summary of the states of the part's atoms. None of these depends on the order in which the atoms are
    // read.
    bool is_live = false;
    bool is_idle = false;
    /// Whether all the atoms have the same state.
    bool is_even = true;
    /// The highest stage counter of any atom.
    int stage = 0;
    /// The number of atoms whose stage is above zero.
    int staged = 0;
    /// The number of atoms that are out of the grid, as those of an open door are.
    int open = 0;

    /// The nets of a gate's inputs, or of an appliance's plugs.
    std::span<const int> inputs;
    /// The nets that reset a gate.
    std::span<const int> resets;
    /// The nets that a source powers.
    std::span<const int> feeds;
    /// The indices of other parts: an outlet's gates, or a pump's spouts.
    std::span<const int> partners;

    Behavior behavior() const { return material->behavior; }
    /// Returns whether the part can power a net, as a battery, a sensor or a gate's outlet does.
    bool is_feeder() const {
        return material->is_battery() || is_sensor(behavior()) || behavior() == Behavior::Outlet;
    }

    /// Calls `visit(sheet, cell)` for each of the part's cells, in the coordinates of the sheet.
    void for_each_site(auto visit) const {
        for (const Share& share : shares)
            for (const Point cell : share.piece->cells) visit(*share.sheet, cell);
    }
    /// Returns the grid positions of the part's cells. A body's atoms that are out of the grid are left out.
    std::vector<Point> cells(const SignalAccess& world) const;
    int body() const { return shares.front().sheet->body; }
};

/// The parts of all circuits, with what each is wired to.
class Netlist {
public:
    explicit Netlist(Workers& workers) : workers_(workers) {}

    /// Brings the netlist up to date with the sheets. `change` says how much must be rebuilt.
    void update(const CircuitAccess& world, const Survey& survey, Change change);
    std::vector<Part>& parts() { return parts_; }
    /// Returns the part that has the atom at an anchor, or null.
    const Part* part_at(const Survey& survey, const Anchor& anchor) const;

private:
    void find_parts(const CircuitAccess& world, const Survey& survey);
    std::vector<Touch> between_parts(std::vector<Touch> touches) const;
    void wire_up();

    Workers& workers_;
    std::vector<Part> parts_;
    // The parts point into these.
    Buckets<Part::Share> shares_;
    Buckets<int> wiring_;
    std::vector<int> part_of_;  ///< by piece
    // These contacts hold the indices of parts, and not of pieces.
    std::vector<Touch> inner_touches_;
    std::vector<Touch> outer_touches_;
};

}  // namespace scree::signals
