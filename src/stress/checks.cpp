// The checks that decide what cracks.
#include <map>

#include "scree/stress/stress.hpp"
#include "stress/solids.hpp"
#include "stress/tuning.hpp"
#include "stress/utilization.hpp"

namespace scree {

namespace {

int work_of(const stress::Model& model, int blocks_read) {
    return static_cast<int>(model.elements().size()) + 1 + blocks_read / tuning::stress::blocks_per_element;
}

/// Whether the model's answer for an element can be trusted. An island in mid-air is not judged. Nor is the
/// outer half of one that was cut off, because the supports that were put at the cut are not real.
bool is_judged(const stress::Model& model, int element) {
    const stress::Island& island = model.islands()[model.elements()[element].island];
    return island.is_held() && (!island.is_cut_off || element < (island.first + island.end) / 2);
}

/// Solves the terrain again as it was drawn, under the same loads, and drops the overloads that are within
/// their allowance. `frontier` has the blocks at which the first solve was cut off.
void compare_with_drawn(const LoadSources& sources, const StructureState& structures,
                        std::span<const Point> frontier, StressCheck& check) {
    stress::TerrainSolids terrain(sources, &structures);
    stress::Model model(terrain, *sources.matter.materials);
    // Both solves must have the same false supports, or those would count as damage.
    for (const Point block : frontier) model.fix_block(block);
    constexpr int window = tuning::stress::window * 3 / 2;
    for (const Overload& suspect : check.overloads)
        if (std::ssize(model.elements()) < window)
            model.add_islands_in(stress_block::containing(suspect.cell), window);
    terrain.load_and_solve(model);

    std::map<std::pair<int, int>, float> as_drawn;
    const std::vector<Overload> worst = stress::worst_sections(model, true);
    for (std::size_t index = 0; index < worst.size(); ++index) {
        float& own = as_drawn[by_column(model.elements()[index].block)];
        own = std::max(own, worst[index].utilization);
    }

    check.work += work_of(model, terrain.blocks_surveyed());
    for (Overload suspect : std::exchange(check.overloads, {})) {
        // Damage moves the worst section a little, so the blocks around it count too.
        std::optional<float> before;
        Rect::sized(stress_block::containing(suspect.cell), {1, 1}).grown(1).for_each([&](Point block) {
            if (const auto found = as_drawn.find(by_column(block)); found != as_drawn.end())
                before = std::max(before.value_or(0), found->second);
        });
        if (!before) continue;
        suspect.utilization /= allowance_for(*before);
        if (suspect.utilization > 1) check.overloads.push_back(suspect);
    }
}

}  // namespace

float allowance_for(float as_drawn) {
    return std::max(1.0F, tuning::stress::safety_factor * as_drawn);
}

StressCheck check_terrain(const LoadSources& sources, const StructureState& structures,
                          const DamagedChunk& chunk) {
    stress::TerrainSolids terrain(sources);
    stress::Model model(terrain, *sources.matter.materials);
    StressCheck check;
    for_each_bit(chunk.due, [&](int index) {
        if (std::ssize(model.elements()) >= tuning::stress::smallest_batch) return;
        const Point block = check.covered.emplace_back(stress_block::place_of(chunk.position, index));
        if (terrain.has_solids(block)) model.add_islands_in(block, tuning::stress::window);
    });
    terrain.load_and_solve(model);

    const std::vector<Overload> worst = stress::worst_sections(model, false);
    for (int index = 0; index < std::ssize(worst); ++index) {
        const stress::Element& element = model.elements()[index];
        const bool is_whole_block_known = (element.contents->solid & ~element.contents->assigned) == 0;
        if (is_whole_block_known && (is_judged(model, index) || !model.islands()[element.island].is_held()))
            check.covered.push_back(element.block);
        if (is_judged(model, index) && worst[index].utilization > 1) check.overloads.push_back(worst[index]);
    }
    check.work = work_of(model, terrain.blocks_surveyed());
    if (structures.mode == StructureMode::AsDrawn && !check.overloads.empty())
        compare_with_drawn(sources, structures, model.frontier(), check);
    return check;
}

StressCheck check_body(const LoadSources& sources, const Body& body, bool is_cold) {
    stress::BodySolids solids(sources, body);
    stress::Model model(solids, *sources.matter.materials);
    StressCheck check;
    if (solids.load_and_solve(model)) check.overloads = stress::worst_sections(model, is_cold);
    std::erase_if(check.overloads,
                  [](const Overload& each) { return each.utilization * tuning::stress::safety_factor <= 1; });
    check.work = work_of(model, model.blocks_read());
    return check;
}

}  // namespace scree
