#pragma once

#include <glm/integer.hpp>

#include "scree/gpu/engine.hpp"
#include "scree/gpu/tables.hpp"
#include "scree/world/validation.hpp"
#include "support/catch.hpp"
#include "support/lab.hpp"

namespace scree::test {

namespace shader {
using namespace gpu::layout;
using glm::abs;
using glm::findLSB;
using glm::findMSB;
using glm::max;
using glm::min;
using glm::sign;

/// The shaders' own text as C++, with every tile awake.
struct Rules : Words {
    explicit Rules(const World& world) : tables(*world.materials), cells(world.grid.size()) {
        beyond = world.grid.edges() == Edges::Closed ? boundary : nothing;
        cells.bounds().for_each([&](Point place) {
            const Atom atom = world.grid.get(place);
            cells[place] = gpu::packed(atom, (*world.materials)[atom.material], world.grid.is_owned(place));
        });
    }

    gpu::Tables tables;
    const Traits* traits = tables.traits.data();
    const Recipe* recipes = tables.recipes.data();
    const uint* lists = tables.lists.data();
    Raster<uvec2> cells;
    uint beyond = nothing;
    uint key = 0;
    int tick = 0;
    int air_heat = 0;

    uvec2 cell_at(ivec2 place) const {
        return cells.bounds().contains({place.x, place.y}) ? cells[{place.x, place.y}] : uvec2(beyond, 0);
    }
    uint word_at(ivec2 place) const { return cell_at(place).x; }
    static bool is_awake(ivec2 /*place*/) { return true; }
    static void stir(ivec2 /*place*/) {}

#include "gpu/moves.glsl"
// It builds on the moves.
#include "gpu/changes.glsl"
};
}  // namespace shader

/// The GPU engine's rules, run by the processor.
class Reference final : public GpuBackend {
public:
    std::string cause_of_failure;

    void load(World& world) override { rules_.emplace(world); }
    void store(World& world, Rect /*area*/) override { load(world); }

    void fetch(World& world, Rect /*area*/) override {
        if (!cause_of_failure.empty()) return;
        world.grid.bounds().for_each([&](Point place) {
            const Atom old = world.grid.get(place);
            if (rules_->cells[place] !=
                gpu::packed(old, (*world.materials)[old.material], world.grid.is_owned(place)))
                world.grid.set(place, gpu::unpacked(rules_->cells[place], old, *world.materials));
        });
    }

    void tick(const World& world) override {
        rules_->key = gpu::key_of(world);
        rules_->tick = static_cast<int>(world.tick & 7);
        for (int pass = 0; pass < 4; ++pass) {
            Raster<gpu::Cell> next(rules_->cells.size());
            next.bounds().for_each(
                [&](Point place) { next[place] = rules_->pulled({place.x, place.y}, pass); });
            rules_->cells = std::move(next);
        }
    }

    std::size_t awake_chunks() const override { return 1; }
    Raster<Atom> sample(Point count) override { return Raster<Atom>(count); }
    std::string failure() override { return cause_of_failure; }

private:
    std::optional<shader::Rules> rules_;
};

/// Runs a lab's world on a GPU backend, and takes it back.
inline Lab& run_on(GpuBackend&& backend, Lab& lab, int ticks) {
    lab.sandbox().hand_to(&backend);
    for (int tick = 0; tick < ticks; ++tick) lab.sandbox().tick();
    lab.sandbox().hand_to(nullptr);
    REQUIRE(backend.failure().empty());
    validate(lab.world());
    return lab;
}

}  // namespace scree::test
