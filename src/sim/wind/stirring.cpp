#include "sim/wind/lattice.hpp"
#include "sim/wind/tuning.hpp"

namespace scree::wind {

namespace {

/// Turns a grain of dust into a particle, if it is falling or if the wind is strong enough to lift it.
void lift(WindAccess& world, const WindChunk& chunk, Point cell, Random& random) {
    const Atom grain = world.grid.get(cell);
    const bool is_falling = grain.fall >= fall::slowest;
    const Point in_air = is_falling || within_chunk(cell).y == 0 ? cell : cell + above;
    const AirCell* air_cell = chunk.air_cell_at(in_air);
    if (air_cell == nullptr || !has_space(world.particles)) return;
    const Vec2 velocity = air_cell->velocity_at(in_air);
    const float excess = length(velocity) / (*world.materials)[grain.material].lifting_speed() - 1;
    if (!is_falling && excess <= 0) return;
    world.grid.mark_dirty(cell);
    if (!is_falling && !random.sample(Chance(lifting_chance * excess))) return;
    const Vec2 start = is_falling ? Vec2{0, fall::speed_of(grain.fall)}
                                  : velocity * 0.5F + Vec2{0, -length(velocity) * random.between(0.3F, 1)};
    launch(world.particles, {grain, center_of(cell), start});
    world.grid.set(cell, {});
}

}  // namespace

void stir_atoms(WindAccess& world, const Lattice& lattice) {
    for (std::size_t index = 0; index < lattice.patches.size(); ++index) {
        const WindChunk& wind = world.air.wind[index];
        Chunk* chunk = world.grid.find_chunk(wind.position);
        if (chunk == nullptr || wind.windy_blocks == 0) continue;
        const Survey& survey = lattice.patches[index].survey;
        Random random = world.clock.random().at(wind.position, Purpose::Wind);
        for (int y = 0; y < chunk_size; ++y) {
            if ((survey.gas[y] | survey.dust[y]) == 0) continue;
            const Mask brisk = wind.windy_cells(y);
            if ((survey.gas[y] & brisk) != 0) {
                chunk->dirty[y] |= survey.gas[y] & brisk;
                world.grid.note_dirty(*chunk);
            }
            for_each_bit(survey.dust[y] & (brisk | wind.windy_cells(std::max(y - 1, 0))),
                         [&](int x) { lift(world, wind, chunk->origin() + Point{x, y}, random); });
        }
    }
}

}  // namespace scree::wind
