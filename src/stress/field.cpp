// The stress at each cell, for the view and the exports.
#include <cmath>

#include "scree/stress/stress.hpp"
#include "stress/solids.hpp"
#include "stress/tuning.hpp"
#include "stress/utilization.hpp"

namespace scree {

namespace {

/// Works out the greatest tensile stress in each cell of a solved model.
///
/// The model knows the stress on its interfaces, and that an open face has none. Within an element, each row
/// and column goes linearly from one end to the other. The ends of the inner sections then add the peaks in
/// necks.
class TensionField {
public:
    explicit TensionField(const stress::Model& model) : model_(model), fields_(model.elements().size()) {
        for (const stress::Interface& joint : model.interfaces()) spread(joint);
        stress::for_each_section(
            model, [&](int /*element*/, const stress::Section& section, const stress::Traction& traction) {
                for (const int index : {lowest_bit(section.cells), highest_bit(section.cells)})
                    for (const Point cell : {section.low_cell(index), section.high_cell(index)})
                        if (const int element = model.label_at(cell); element >= 0) {
                            float& peak = fields_[element][stress_block::bit_of(cell)].peak;
                            peak = std::max(
                                peak,
                                static_cast<float>(stress::stresses_at_end(section, traction, index).tension));
                        }
            });
    }

    /// Calls `visit` with each cell of an element, and its stress in kPa.
    void for_each_cell(int element, auto visit) const {
        const stress::Element& own = model_.elements()[element];
        for_each_bit(own.cells, [&](int index) {
            const auto [normal, shear, peak] = fields_[element][index];
            const float half_difference = (normal[0] - normal[1]) / 2;
            const float principal =
                (normal[0] + normal[1]) / 2 + std::sqrt(half_difference * half_difference + shear * shear);
            visit(stress_block::place_of(own.block, index),
                  std::max(principal, peak) * static_cast<float>(stress::kilopascals_per_cell));
        });
    }

private:
    struct CellStress {
        std::array<float, 2> normal{};  ///< along x, and along y
        float shear = 0;
        float peak = 0;
    };

    void spread(const stress::Interface& joint) {
        const stress::Section& section = joint.section;
        for_each_bit(section.cells, [&](int index) {
            const auto normal =
                static_cast<float>(joint.traction.normal + joint.traction.slope * (index - section.mean_index));
            const auto shear = static_cast<float>(joint.traction.shear);
            spread_inward(joint.low, section.low_cell(index), here - section.normal(), normal, shear);
            spread_inward(joint.high, section.high_cell(index), section.normal(), normal, shear);
        });
    }

    /// Adds one end's share to the cells of a row or a column of an element.
    void spread_inward(int element, Point start, Point way, float normal, float shear) {
        if (element < 0) return;
        const stress::Element& own = model_.elements()[element];
        const auto is_own = [&](Point cell) {
            return stress_block::containing(cell) == own.block &&
                   has_bit(own.cells, stress_block::bit_of(cell));
        };
        int count = 0;
        while (is_own(start + way * count)) ++count;
        for (int step = 0; step < count; ++step) {
            const float share = 1 - (static_cast<float>(step) + 0.5F) / static_cast<float>(count);
            CellStress& cell = fields_[element][stress_block::bit_of(start + way * step)];
            cell.normal[way.x != 0 ? 0 : 1] += normal * share;
            // The rows and the columns each give an estimate of the shear, and these are averaged.
            cell.shear += shear * share / 2;
        }
    }

    const stress::Model& model_;
    std::vector<std::array<CellStress, stress_block::area>> fields_;
};

/// The samples of an area that are being filled in.
struct Samples {
    Rect area;
    int stride = 1;
    Raster<float> values;

    void set(Point cell, float value) {
        const Point offset = cell - area.corner();
        const Point at{offset.x / stride, offset.y / stride};
        if (area.contains(cell) && at * stride == offset && values.bounds().contains(at)) values[at] = value;
    }
};

void sample_terrain(const LoadSources& sources, int window, Samples& samples) {
    const Rect area = samples.area.clipped_to(sources.matter.grid.bounds());
    if (area.empty()) return;
    stress::TerrainSolids terrain(sources);
    stress::Model model(terrain, *sources.matter.materials);
    stress::blocks_of(area).for_each([&](Point block) {
        if (terrain.has_solids(block)) model.add_islands_in(block, window);
    });
    terrain.load_and_solve(model);
    const TensionField field(model);
    for (const stress::Island& island : model.islands())
        for (int element = island.first; element < island.end && island.is_held(); ++element)
            field.for_each_cell(element, [&](Point cell, float value) { samples.set(cell, value); });
}

void sample_body(const LoadSources& sources, const Body& body, Samples& samples) {
    stress::BodySolids solids(sources, body);
    stress::Model model(solids, *sources.matter.materials);
    if (!solids.load_and_solve(model)) return;
    const TensionField field(model);
    for (int element = 0; element < std::ssize(model.elements()); ++element)
        field.for_each_cell(element, [&](Point local, float value) {
            if (body.slots[local] == Slot::InGrid) samples.set(body.cells[local], value);
        });
}

}  // namespace

Raster<float> measure_stresses(const World& world, Rect area, int stride, StressDetail detail) {
    using namespace tuning::stress;
    const LoadSources sources{world, world.air, world.liquid, world.point_loads};
    Samples samples{area, stride, Raster<float>({area.width() / stride, area.height() / stride})};
    sample_terrain(sources, detail == StressDetail::Exact ? window_of_export : window_of_view, samples);
    for (const Body& body : world.bodies)
        if (!body.is_frozen && body.footprint.overlaps(area)) sample_body(sources, body, samples);
    return std::move(samples.values);
}

}  // namespace scree
