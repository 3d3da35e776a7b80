#include "sim/wind/survey.hpp"
#include "sim/vector/targets.hpp"

// Highway includes this file again for each vector target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/wind/survey.cpp"
#include <hwy/foreach_target.h>

#include "sim/vector/cell_rows-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace scree::HWY_NAMESPACE {
namespace {

/// Row queries on a chunk, which may also read the rows just above and below it.
class AirRows {
public:
    AirRows(const Matter& matter, Point chunk)
        : grid_(matter.grid),
          bands_(matter.materials->bands()),
          chunk_(chunk),
          cells_(grid_.chunk(chunk).cells) {}

    HWY_INLINE Mask open(int y) const {
        const Mask airy = rows::less_than(materials(y), bands_.first_loose);
        return airy == all_bits
                   ? airy
                   : airy | (falling_in(cells_, y, bands_) & rows::less_than(materials(y), bands_.first_fixed));
    }
    HWY_INLINE Mask empty(int y) const { return rows::equal_to(materials(y), empty_id); }
    HWY_INLINE Mask gas(int y) const { return rows::less_than(materials(y), bands_.first_flyer) & ~empty(y); }
    HWY_INLINE Mask fans(int y) const {
        const Mask all = rows::among(materials(y), bands_.fans);
        return all == 0 ? 0 : all & ~idle_in(cells_, y);
    }
    HWY_INLINE Mask dust(int y) const {
        const Mask grains = rows::among(materials(y), bands_.dusts);
        return grains == 0 ? 0 : grains & (empty(y - 1) | falling_in(cells_, y, bands_));
    }
    HWY_INLINE Mask light(int y) const { return rows::less_than(materials(y), bands_.first_heavy_gas); }
    /// Returns the gas that is fading or still free to rise or sink. A layer that has settled must not drive
    /// the air, or it would never sleep.
    HWY_INLINE Mask loose(int y, Mask gases) const {
        return gases & (rows::among(materials(y), bands_.fading) | (light(y) & empty(y - 1)) |
                        (~light(y) & empty(y + 1)));
    }

    HWY_INLINE const std::uint8_t* heats(int y) const { return cells_.row(heat_high_plane, y); }
    bool has_heat() const { return cells_.has(heat_high_plane); }

private:
    HWY_INLINE const std::uint8_t* materials(int y) const {
        const Cells& cells =
            y >> chunk_bits == 0 ? cells_ : grid_.chunk(chunk_ + Point{0, y >> chunk_bits}).cells;
        return cells.row(material_plane, y & last_in_chunk);
    }

    const Grid& grid_;
    const Bands& bands_;
    Point chunk_;
    const Cells& cells_;
};

void survey_heat(const AirRows& air, wind::Survey& result) {
    constexpr auto high_byte = [](double celsius) { return static_cast<std::int8_t>(to_heat(celsius) >> 8); };
    const MaskSquare& open = result.open;
    for (int y = 0; y < chunk_size; ++y) {
        const Mask near_air = open[y] | open[y] << 1 | open[y] >> 1 | open[std::max(y - 1, 0)] |
                              open[std::min(y + 1, last_in_chunk)];
        result.warm[y] = near_air & ~rows::signed_less_than(air.heats(y), high_byte(60));
        result.scorching[y] = near_air & ~rows::signed_less_than(air.heats(y), high_byte(300));
        result.cold[y] = near_air & rows::signed_less_than(air.heats(y), high_byte(-10));
    }
}

void survey_air(const Matter& matter, Point chunk, wind::Survey& result) {
    const AirRows air(matter, chunk);
    result = {};
    for (int y = 0; y < chunk_size; ++y) {
        result.open[y] = air.open(y);
        if (air.empty(y) == all_bits) continue;
        result.gas[y] = air.gas(y);
        result.dust[y] = air.dust(y);
        result.fans[y] = air.fans(y);
        if (result.gas[y] == 0) continue;
        const Mask loose = air.loose(y, result.gas[y]);
        result.rising[y] = loose & air.light(y);
        result.sinking[y] = loose & ~air.light(y);
    }
    if (air.has_heat()) survey_heat(air, result);
}

Mask roofed_in(const Matter& matter, Point chunk) {
    const AirRows air(matter, chunk);
    Mask roofed = 0;
    for (int y = 0; y < chunk_size; ++y) roofed |= ~air.open(y);
    return roofed;
}

bool has_driver(const WindAccess& world, const Chunk& chunk) {
    const AirRows air(world.matter, chunk.position);
    const bool is_windy = world.air.weather.wind != Vec2{};
    for (Mask left = chunk.awake_rows; left != 0; left &= left - 1) {
        const int y = lowest_bit(left);
        const Mask gases = air.gas(y);
        if ((air.fans(y) | (is_windy ? gases | air.dust(y) : gases == 0 ? 0 : air.loose(y, gases))) != 0)
            return true;
    }
    return false;
}

}  // namespace
}  // namespace scree::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace scree {

HWY_EXPORT(survey_air);
HWY_EXPORT(roofed_in);
HWY_EXPORT(has_driver);

void wind::survey(const Matter& matter, Point chunk, Survey& result) {
    HWY_DYNAMIC_DISPATCH(survey_air)(matter, chunk, result);
}

Mask wind::roofed_columns(const Matter& matter, Point chunk) {
    return HWY_DYNAMIC_DISPATCH(roofed_in)(matter, chunk);
}

bool wind::drives_air(const WindAccess& world, const Chunk& chunk) {
    return HWY_DYNAMIC_DISPATCH(has_driver)(world, chunk);
}

}  // namespace scree
#endif
