#include "scree/sim/circuit_map.hpp"

#include "sim/signals/netlist.hpp"

namespace scree {
namespace {

std::vector<Anchor> anchors_of(const signals::Part& part) {
    std::vector<Anchor> anchors;
    part.for_each_site(
        [&](const signals::Sheet& sheet, Point cell) { anchors.push_back({sheet.body, sheet.origin + cell}); });
    return anchors;
}

Anchor middle_of(const signals::Part& part) {
    const std::vector<Anchor> anchors = anchors_of(part);
    Vec2 centroid;
    for (const Anchor& anchor : anchors)
        centroid = centroid + to_vec(anchor.cell) * (1 / static_cast<float>(anchors.size()));
    return std::ranges::min(anchors, {},
                            [&](const Anchor& anchor) { return length(to_vec(anchor.cell) - centroid); });
}

}  // namespace

struct CircuitMap::Wiring {
    Workers workers{1};
    signals::Survey survey{workers};
    signals::Netlist netlist{workers};
    std::set<int> nets_in_use;
};

CircuitMap::CircuitMap(const CircuitAccess& world) : wiring_(std::make_unique<Wiring>()) {
    wiring_->netlist.update(world, wiring_->survey, wiring_->survey.update(world, {}, {}));
    for (const signals::Part& part : wiring_->netlist.parts()) {
        if (is_gate(part.behavior())) gates_.push_back({part.behavior(), middle_of(part), part.size});
        if (part.material->is_circuitry() || part.material->insulated) wiring_->nets_in_use.insert(part.net);
        for (const std::span<const int> nets : {part.inputs, part.feeds})
            wiring_->nets_in_use.insert(nets.begin(), nets.end());
    }
}

CircuitMap::~CircuitMap() = default;

std::optional<int> CircuitMap::net_at(const Anchor& anchor) const {
    const signals::Part* part = wiring_->netlist.part_at(wiring_->survey, anchor);
    if (part == nullptr || !part->conducts || !wiring_->nets_in_use.contains(part->net)) return std::nullopt;
    return part->net;
}

std::vector<Anchor> CircuitMap::cells_of(int net) const {
    std::vector<Anchor> cells;
    for (const signals::Part& part : wiring_->netlist.parts())
        if (part.net == net) append(cells, anchors_of(part));
    return cells;
}

}  // namespace scree
