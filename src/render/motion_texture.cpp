#include "render/motion_texture.hpp"

namespace scree {
namespace {

/// A texel of the motion texture covers this many texels of the atom texture along each axis.
constexpr int motion_coarseness = 4;

/// Encodes a speed in a byte by its signed square root, so that slow motion keeps its detail. `velocity_of` in
/// common.glsl decodes it.
std::uint8_t speed_byte(float speed) {
    constexpr float fastest = 8;
    return static_cast<std::uint8_t>(
        128 + std::lround(std::copysign(127 * std::sqrt(std::min(1.0F, std::abs(speed) / fastest)), speed)));
}

/// Returns the motion texel for a cell. Its first two bytes are the velocity. For moving liquid, the third says
/// how much air is nearby, which is where foam forms.
AtomTexel motion_at(const World& world, const Chunk& chunk, const WindChunk* wind, Point cell) {
    const Bands& bands = world.materials->bands();
    Vec2 velocity;
    int openings = 0;
    if (bands.is_liquid(chunk.cells.material(within_chunk(cell)))) {
        velocity = velocity_of_liquid(chunk.cells.get(within_chunk(cell)));
        for (const Point way : {Point{0, -2}, {0, -6}, {-4, -1}, {4, -1}, {0, 4}})
            openings += velocity != Vec2{} && bands.is_airy(world.grid.material(cell + way)) ? 1 : 0;
    } else if (const AirCell* air_cell = wind != nullptr ? wind->air_cell_at(cell) : nullptr) {
        velocity = air_cell->velocity_at(cell);
    }
    return {speed_byte(velocity.x), speed_byte(velocity.y),
            static_cast<std::uint8_t>(std::min(255, openings * 110))};
}

}  // namespace

void measure_motion(const RenderContext& context, const World& world, gl::Texture& texture) {
    const Point texels = context.atoms.texture().size();
    const int spacing = motion_coarseness * context.atoms.cells_per_texel();
    Raster<AtomTexel> motion(
        {std::max(1, texels.x / motion_coarseness), std::max(1, texels.y / motion_coarseness)});
    std::ranges::fill(motion.values(), AtomTexel{128, 128});
    const Rect cells = context.atoms.cells();
    chunks_of(cells).for_each([&](Point position) {
        const Chunk& chunk = world.grid.chunk(position);
        const WindChunk* wind = world.air.wind_in(position);
        if (spacing > chunk_size ||
            (wind == nullptr && !chunk.is_dirty() && !chunk.cells.has_any(current_planes)))
            return;
        const Point corner = position * chunk_size - cells.corner();
        Rect::sized({corner.x / spacing, corner.y / spacing}, {chunk_size / spacing, chunk_size / spacing})
            .for_each([&](Point at) {
                motion[at] = motion_at(world, chunk, wind,
                                       cells.corner() + at * spacing + Point{spacing / 2, spacing / 2});
            });
    });
    if (texture.size() != motion.size()) texture.resize(motion.size());
    texture.upload(motion.bounds(), motion.values().data());
}

}  // namespace scree
