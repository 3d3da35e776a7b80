#include "sim/wind/lattice.hpp"
#include "sim/wind/tuning.hpp"

namespace scree::wind {

namespace {

/// Returns whether any air in the chunk moves faster than the weather can explain.
bool is_gusty(const WindChunk& chunk, Vec2 weather) {
    // The weather's wind alone may reach twice its speed round a corner.
    const float fastest = waking_speed + 2 * length(weather);
    return std::ranges::any_of(chunk.air_cells, [&](const AirCell& each) {
        return dot(each.middle, each.middle) > fastest * fastest;
    });
}

/// Returns whether the air around a body must be simulated. Even a sleeping balloon needs it when something
/// nearby changes, so that it feels a stove that is lit under it.
bool needs_air(const WindAccess& world, const Body& body) {
    if (body.awake) return body.is_balloon || world.air.weather.wind != Vec2{};
    return body.is_balloon && world.grid.is_disturbed(body.footprint.grown(chunk_size / 2));
}

/// Returns the areas whose air must be simulated, as rectangles in chunk coordinates.
std::vector<Rect> find_drivers(const WindAccess& world, std::span<Chunk* const> awake) {
    std::vector<Rect> drivers;
    for (const Chunk* chunk : awake)
        if (drives_air(world, *chunk)) drivers.push_back(chunk->neighborhood());
    for (const Body& body : world.bodies)
        if (needs_air(world, body)) drivers.push_back(chunks_of(body.footprint).grown(1));
    for (const Gust& gust : world.air.gusts)
        drivers.push_back(chunks_of(Rect::sized(gust.cell, {1, 1}).grown(gust.radius)).grown(1));
    for (const WindChunk& chunk : world.air.wind)
        if (is_gusty(chunk, world.air.weather.wind))
            drivers.push_back(Rect::sized(chunk.position, {1, 1}).grown(1));
    if (world.air.weather.wind == Vec2{}) return drivers;
    for (const Particle& particle : world.particles) {
        const Rect around = Rect::sized(chunk_of(cell_at(particle.position)), {1, 1}).grown(1);
        if (world.materials->bands().dusts.contains(particle.atom.material) &&
            (drivers.empty() || drivers.back() != around))
            drivers.push_back(around);
    }
    return drivers;
}

}  // namespace

void wake_air(WindAccess& world, std::span<Chunk* const> awake) {
    const std::vector<Rect> drivers = find_drivers(world, awake);
    std::vector<WindChunk>& wind = world.air.wind;
    if (drivers.empty() && wind.empty()) return;
    Bitmap is_driven(chunks_of(world.grid.bounds()).size());
    std::vector<Point> woken;
    for (const Rect chunks : drivers)
        chunks.clipped_to(is_driven.bounds()).for_each([&](Point chunk) {
            if (std::exchange(is_driven[chunk], 1) == 0 && world.air.wind_in(chunk) == nullptr)
                woken.push_back(chunk);
        });
    for (WindChunk& chunk : wind) chunk.idle_steps = is_driven[chunk.position] != 0 ? 0 : chunk.idle_steps + 1;
    std::erase_if(wind, [](const WindChunk& chunk) { return chunk.idle_steps > most_idle_steps; });
    for (const Point chunk : woken)
        if (wind.size() < most_chunks) wind.push_back({.position = chunk});
    std::ranges::sort(wind, {}, [](const WindChunk& chunk) { return by_column(chunk.position); });
}

}  // namespace scree::wind
