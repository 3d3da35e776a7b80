#pragma once

#include "sim/signals/contacts.hpp"

namespace scree::signals {

/// One part of a circuit: all the cells of one material that are joined by their sides.
struct Part {
    struct Share {
        Sheet* sheet = nullptr;
        const Piece* piece = nullptr;
    };

    const Material* material = nullptr;
    bool conducts = false;
    std::vector<Share> shares;
    int size = 0;
    int net = 0;  ///< conductors that touch have one; any other part has its own

    // What its atoms say of it. Each of these is the same in whatever order they are read.
    bool is_live = false;
    bool is_idle = false;
    bool is_even = true;  ///< they all have one state
    int stage = 0;        ///< the highest
    int staged = 0;       ///< how many have any
    int open = 0;         ///< how many are out of the grid, as a door's are

    std::vector<int> inputs;    ///< nets: a gate's inputs, or an appliance's plugs
    std::vector<int> resets;    ///< nets
    std::vector<int> feeds;     ///< nets
    std::vector<int> partners;  ///< parts: an outlet's gates, or a pump's spouts

    Behavior behavior() const { return material->behavior; }
    /// A battery, a sensor or an outlet.
    bool is_feeder() const {
        return material->is_battery() || is_sensor(behavior()) || behavior() == Behavior::Outlet;
    }

    /// `visit` gets each cell's sheet, and its place there.
    void for_each_site(auto visit) const {
        for (const Share& share : shares)
            for (const Point cell : share.piece->cells) visit(*share.sheet, cell);
    }
    /// Those of its cells that are in the grid.
    std::vector<Point> cells(const SignalAccess& world) const;
    int body() const { return shares.front().sheet->body; }
};

/// The parts of all circuits, with what each is wired to.
class Netlist {
public:
    /// Follows a change of the sheets.
    void update(const SignalAccess& world, const Survey& survey, Change change);
    std::vector<Part>& parts() { return parts_; }

private:
    void find_parts(const SignalAccess& world, const Survey& survey);
    std::vector<Touch> between_parts(std::vector<Touch> touches) const;
    void wire_up();

    std::vector<Part> parts_;
    std::vector<int> part_of_;  ///< by piece
    // These are between parts.
    std::vector<Touch> inner_touches_;
    std::vector<Touch> outer_touches_;
};

}  // namespace scree::signals
