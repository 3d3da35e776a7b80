#include "stress/utilization.hpp"

#include <cmath>
#include <optional>

#include "scree/stress/stress.hpp"
#include "stress/tuning.hpp"

namespace scree::stress {

namespace {

/// The bits of a mask that have a cell on both sides of the line after column or row `line`.
Mask crossing(Mask cells, bool is_horizontal, int line) {
    const Mask rows = (is_horizontal ? cells : transposed(cells)) >> (line * block_size);
    return rows & rows >> block_size & first_row;
}

/// Finds the sections inside one element that run one way.
class InnerSections {
public:
    InnerSections(const Model& model, const Element& element, bool is_horizontal)
        : model_(model),
          element_(element),
          is_horizontal_(is_horizontal),
          along_(is_horizontal ? Point{1, 0} : below),
          before_(model.find_block(element.block - along_)),
          after_(model.find_block(element.block + along_)) {}

    /// The section after column or row `line`, with its traction, if it cuts right through the solid. A member
    /// may straddle two blocks, and then the element in the first block has the whole section.
    std::optional<std::pair<Section, Traction>> at(int line) const {
        Mask cells = crossing(element_.cells, is_horizontal_, line);
        if (cells == 0 || is_beside_fixed(element_, line) ||
            (has_bit(cells, 0) && has_bit(matter_in(before_, line), block_size - 1)))
            return std::nullopt;
        const Point first = element_.corner() + (is_horizontal_ ? Point{0, line} : Point{line, 0});
        Wrench loads = loads_up_to(element_, line);

        if (has_bit(cells, block_size - 1) && has_bit(matter_in(after_, line), 0)) {
            const int index = after_->labels[stress_block::bit_of(first + along_ * block_size)];
            if (index < 0) return std::nullopt;
            const Element& other = model_.elements()[index];
            const Mask rest = crossing(other.cells, is_horizontal_, line);
            const bool goes_on = has_bit(rest, block_size - 1) &&
                                 has_bit(matter_in(model_.find_block(other.block + along_), line), 0);
            if (!has_bit(rest, 0) || goes_on || is_beside_fixed(other, line)) return std::nullopt;
            cells |= rest << block_size;
            loads += loads_up_to(other, line).moved(other.origin(), element_.origin());
        }
        const Section section(is_horizontal_, first, cells);
        return std::pair(section, section.balancing(loads.moved(element_.origin(), section.middle())));
    }

private:
    Mask matter_in(const LabelledBlock* block, int line) const {
        return crossing(block->solid | block->fixed, is_horizontal_, line);
    }

    bool is_beside_fixed(const Element& element, int line) const {
        if (element.contents->fixed == 0) return false;
        const Mask own = crossing(element.cells, is_horizontal_, line);
        return ((own << 1 | own >> 1) & ~own &
                crossing(element.cells | element.contents->fixed, is_horizontal_, line)) != 0;
    }

    Wrench loads_up_to(const Element& element, int line) const {
        Wrench sum;
        for (const Wrench& each : std::span(element.line_loads[is_horizontal_ ? 1 : 0]).first(line + 1))
            sum += each;
        return sum;
    }

    const Model& model_;
    const Element& element_;
    bool is_horizontal_;
    Point along_;
    const LabelledBlock* before_;
    const LabelledBlock* after_;
};

/// The stress at a cell divided by its strength. `home` is an element nearby, which saves a search for most
/// cells.
float utilization_of(const Model& model, const Element& home, Point cell, PrincipalStresses stresses,
                     bool is_cold) {
    const Point position = stress_block::containing(cell);
    const LabelledBlock& block = position == home.block ? *home.contents : *model.find_block(position);
    const int index = stress_block::bit_of(cell);
    if (!has_bit(block.solid, index) || block.materials[index] == empty_id) return 0;
    const Material& material = model.materials()[block.materials[index]];
    const double cold = std::max(stresses.tension / material.tensile_strength,
                                 stresses.compression / material.compressive_strength) *
                        kilopascals_per_cell;
    constexpr double highest = 1e6;
    return static_cast<float>(std::min(cold, highest)) /
           (is_cold || block.heats[index] <= 0 ? 1 : strength_left(material, block.heats[index]));
}

/// Grains cannot pull. So an island that has no other support tips over once the line of its loads passes
/// outside its feet. Its utilization is that line's distance from their middle, in halves of their span. It
/// counts as an overload of the foot that would lift.
void check_tipping(const Model& model, std::vector<Overload>& worst) {
    struct Base {
        Wrench reaction;
        const Interface* leftmost = nullptr;
        const Interface* rightmost = nullptr;
    };
    std::vector<Base> bases(model.islands().size());
    for (const Interface& joint : model.interfaces()) {
        if (joint.high != label::bed) continue;
        Base& base = bases[model.elements()[joint.low].island];
        for_each_bit(joint.section.cells, [&](int index) {
            // Each foot counts as level with the origin, so that only the vertical forces have a moment.
            base.reaction += joint.section.on_low_cell(joint.traction, index)
                                 .moved({joint.section.point_at(index).x, 0}, {});
        });
        const double x = joint.section.middle().x;
        if (base.leftmost == nullptr || x < base.leftmost->section.middle().x) base.leftmost = &joint;
        if (base.rightmost == nullptr || x > base.rightmost->section.middle().x) base.rightmost = &joint;
    }
    for (std::size_t island = 0; island < bases.size(); ++island) {
        const Base& base = bases[island];
        if (model.islands()[island].is_fixed || base.reaction.force.y >= 0) continue;
        const Point left = base.leftmost->section.low_cell(lowest_bit(base.leftmost->section.cells));
        const Point right = base.rightmost->section.low_cell(highest_bit(base.rightmost->section.cells));
        const double half_span = (right.x + 1 - left.x) / 2.0;
        const double lean = (base.reaction.moment / base.reaction.force.y - left.x) / half_span - 1;
        const Overload tipping{lean > 0 ? left : right, true,
                               static_cast<float>(std::min(std::abs(lean), 1e6))};
        Overload& own = worst[(lean > 0 ? base.leftmost : base.rightmost)->low];
        if (tipping.utilization > std::max(1.0F, own.utilization)) own = tipping;
    }
}

}  // namespace

PrincipalStresses stresses_at_end(const Section& section, const Traction& traction, int index) {
    const double middle = traction.normal + traction.slope * (index - section.mean_index);
    const double high = (middle + std::abs(traction.slope) / 2) / 2;
    const double low = (middle - std::abs(traction.slope) / 2) / 2;
    const double shear_squared = traction.shear * traction.shear;
    return {high + std::sqrt(high * high + shear_squared), std::sqrt(low * low + shear_squared) - low};
}

void for_each_section(const Model& model,
                      const std::function<void(int, const Section&, const Traction&)>& visit) {
    for (const Interface& joint : model.interfaces())
        if (joint.high != label::bed)
            visit(joint.low >= 0 ? joint.low : joint.high, joint.section, joint.traction);
    for (int element = 0; element < std::ssize(model.elements()); ++element) {
        for (const bool is_horizontal : {false, true}) {
            const InnerSections sections(model, model.elements()[element], is_horizontal);
            for (int line = 0; line + 1 < block_size; ++line)
                if (const auto found = sections.at(line)) visit(element, found->first, found->second);
        }
    }
}

std::vector<Overload> worst_sections(const Model& model, bool is_cold) {
    std::vector<Overload> worst(model.elements().size());
    for_each_section(model, [&](int element, const Section& section, const Traction& traction) {
        const Element& home = model.elements()[element];
        for (const int index : {lowest_bit(section.cells), highest_bit(section.cells)}) {
            const PrincipalStresses stresses = stresses_at_end(section, traction, index);
            const float low = utilization_of(model, home, section.low_cell(index), stresses, is_cold);
            const float high = utilization_of(model, home, section.high_cell(index), stresses, is_cold);
            const Point cell =
                section.skew != 0 && high > low ? section.high_cell(index) : section.low_cell(index);
            if (std::max(low, high) > worst[element].utilization)
                worst[element] = {cell, section.is_horizontal, std::max(low, high)};
        }
    });
    check_tipping(model, worst);
    return worst;
}

}  // namespace scree::stress

namespace scree {

float strength_left(const Material& material, Heat heat) {
    using namespace tuning::stress;
    if (!material.when_hot || material.when_hot->at <= 0 || material.conductivity < least_conductivity_of_metal)
        return 1;
    const float way_to_melting = static_cast<float>(heat) / static_cast<float>(material.when_hot->at);
    return std::clamp((softening_end - way_to_melting) / (softening_end - softening_start), least_strength_left,
                      1.0F);
}

}  // namespace scree
