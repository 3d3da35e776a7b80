// How a model assembles its stiffness matrix, and turns the displacements into tractions.
#include <cassert>
#include <cmath>

#include "stress/model.hpp"
#include "stress/tuning.hpp"

namespace scree::stress {

namespace {

using Gradient = std::array<Vector3, 3>;

/// How the three unknowns of the element on a section's high side open it, slide it and turn it.
Gradient gradient_of(const Section& section, const Element& element) {
    const Vector2 normal = Vector2::of(section.normal());
    const Vector2 along = Vector2::of(section.along());
    const Vector2 arm = section.middle() - element.origin();
    return {{{normal.x, normal.y, cross(arm, normal)}, {along.x, along.y, cross(arm, along)}, {0, 0, 1}}};
}

/// Adds the product of the transpose of `left`, the diagonal matrix `springs`, and `right`.
void add_product(MatrixBlock& block, const Gradient& left, const Vector3& springs, const Gradient& right) {
    for (int row = 0; row < 3; ++row)
        for (int column = 0; column < 3; ++column)
            for (int spring = 0; spring < 3; ++spring)
                block.entries[row][column] += left[spring][row] * springs[spring] * right[spring][column];
}

std::vector<MatrixBlock> stiffness_matrix(const Model& model) {
    const std::span<const Element> elements = model.elements();
    std::vector<MatrixBlock> matrix;
    matrix.reserve(elements.size() + model.interfaces().size());
    for (int index = 0; index < std::ssize(elements); ++index) matrix.push_back({index, index});
    // An island that nothing holds is pinned by one element. If its loads are balanced, the pin bears nothing.
    for (const Island& island : model.islands())
        if (!island.is_held()) matrix[island.first].entries = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};

    for (const Interface& joint : model.interfaces()) {
        const Section& section = joint.section;
        const Vector3 springs{joint.stiffness * section.length,
                              joint.stiffness * section.length * tuning::stress::shear_modulus,
                              joint.stiffness * section.second_moment};
        const Gradient low = joint.low >= 0 ? gradient_of(section, elements[joint.low]) : Gradient{};
        const Gradient high = joint.high >= 0 ? gradient_of(section, elements[joint.high]) : Gradient{};
        if (joint.low >= 0) add_product(matrix[joint.low], low, springs, low);
        if (joint.high >= 0) add_product(matrix[joint.high], high, springs, high);
        if (joint.low >= 0 && joint.high >= 0)
            add_product(matrix.emplace_back(MatrixBlock{joint.low, joint.high}), low,
                        {-springs[0], -springs[1], -springs[2]}, high);
    }
    return matrix;
}

Traction traction_on(const Interface& joint, std::span<const Element> elements,
                     std::span<const Vector3> displacements) {
    Vector3 gap{};
    for (const auto& [element, sign] : {std::pair(joint.low, -1.0), std::pair(joint.high, 1.0)}) {
        if (element < 0) continue;
        const Gradient gradient = gradient_of(joint.section, elements[element]);
        for (int entry = 0; entry < 9; ++entry)
            gap[entry / 3] += sign * gradient[entry / 3][entry % 3] * displacements[element][entry % 3];
    }
    return {joint.stiffness * gap[0], joint.stiffness * tuning::stress::shear_modulus * gap[1],
            -joint.section.handedness() * joint.stiffness * gap[2]};
}

}  // namespace

double Model::stiffness_of(const Interface& joint) const {
    assert(joint.low >= 0 || joint.high >= 0);
    if (joint.high == label::bed) return tuning::stress::bed_stiffness;
    const auto distance_to = [&](int element) {
        if (element < 0) return 0.0;
        return std::max(0.5, std::abs(dot(elements_[element].centroid - joint.section.middle(),
                                          Vector2::of(joint.section.normal()))));
    };
    return 1 / (distance_to(joint.low) + distance_to(joint.high));
}

/// Adds an interface's forces to the loads on its two elements, cell by cell.
void Model::spread_traction(const Interface& joint) {
    const Section& section = joint.section;
    for_each_bit(section.cells, [&](int index) {
        const Wrench load = section.on_low_cell(joint.traction, index);
        const Point cell = section.low_cell(index);
        if (joint.low >= 0) elements_[joint.low].add_load(cell, section.point_at(index), load);
        if (joint.high >= 0)
            elements_[joint.high].add_load(section.high_cell(index), section.point_at(index),
                                           {load.force * -1, -load.moment});
    });
}

void Model::solve() {
    for (Interface& joint : interfaces_) joint.stiffness = stiffness_of(joint);
    std::vector<Vector3> loads;
    loads.reserve(elements_.size());
    for (const Element& element : elements_) {
        const Wrench total = element.total_load();
        loads.push_back({total.force.x, total.force.y, total.moment});
    }
    const std::vector<Vector3> displacements = solve_by_cholesky(stiffness_matrix(*this), loads);
    for (Interface& joint : interfaces_) {
        joint.traction = traction_on(joint, elements_, displacements);
        spread_traction(joint);
    }
}

}  // namespace scree::stress
