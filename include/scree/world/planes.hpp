#pragma once

// A chunk stores atoms as a structure of arrays. A plane is the array that holds one byte of every atom.

#include <array>
#include <bit>
#include <string_view>

#include "scree/base/bits.hpp"
#include "scree/world/atom.hpp"

namespace scree {

/// The bytes of an atom.
enum Plane : std::uint8_t {
    // The core, which every chunk has.
    material_plane,
    shade_plane,
    fall_plane,
    heading_plane,

    state_plane,
    heat_low_plane,
    heat_high_plane,

    // The bytes of `Extras`, in order.
    sample_heat_low_plane,
    sample_heat_high_plane,
    sample_plane,
    melted_from_plane,
    red_plane,
    green_plane,
    blue_plane,
    coat_plane,
    hunger_plane,
    switched_on_plane,
    grown_plane,
    mark_plane,
    script_low_plane,
    script_high_plane,
    speed_x_low_plane,
    speed_x_high_plane,
    speed_y_low_plane,
    speed_y_high_plane,

    plane_count,
};

/// The names of the planes in files. Files refer to planes by name, so a new plane can be added anywhere.
inline constexpr std::array<std::string_view, plane_count> plane_names{"material",
                                                                       "shade",
                                                                       "fall",
                                                                       "heading",
                                                                       "state",
                                                                       "heat_low",
                                                                       "heat_high",
                                                                       "sample_heat_low",
                                                                       "sample_heat_high",
                                                                       "sample",
                                                                       "melted_from",
                                                                       "red",
                                                                       "green",
                                                                       "blue",
                                                                       "painted",
                                                                       "hunger",
                                                                       "switched_on",
                                                                       "grown",
                                                                       "mark",
                                                                       "script_low",
                                                                       "script_high",
                                                                       "speed_x_low",
                                                                       "speed_x_high",
                                                                       "speed_y_low",
                                                                       "speed_y_high"};

inline constexpr int core_plane_count = state_plane;
inline constexpr int first_extra_plane = sample_heat_low_plane;
inline constexpr Mask heat_planes = bit(heat_low_plane) | bit(heat_high_plane);
inline constexpr Mask extra_planes = bit_range(first_extra_plane, plane_count - 1);
inline constexpr Mask current_planes = bit_range(speed_x_low_plane, speed_y_high_plane);
inline constexpr Mask rare_planes = extra_planes & ~current_planes;
inline constexpr Mask material_id_planes = bit(material_plane) | bit(sample_plane) | bit(melted_from_plane);

using AtomBytes = std::array<std::uint8_t, plane_count>;
using ExtraBytes = std::array<std::uint8_t, plane_count - first_extra_plane>;
static_assert(sizeof(ExtraBytes) == sizeof(Extras) && std::endian::native == std::endian::little);

inline AtomBytes bytes_of(const Atom& atom) {
    const auto byte = [](int value) { return static_cast<std::uint8_t>(value); };
    AtomBytes bytes{atom.material, atom.shade,      byte(atom.fall),     byte(atom.heading),
                    atom.state,    byte(atom.heat), byte(atom.heat >> 8)};
    std::ranges::copy(std::bit_cast<ExtraBytes>(atom.extras), &bytes[first_extra_plane]);
    return bytes;
}

inline Atom atom_from(const AtomBytes& bytes) {
    ExtraBytes extras;
    std::copy_n(&bytes[first_extra_plane], extras.size(), extras.begin());
    return {bytes[material_plane],
            bytes[shade_plane],
            static_cast<std::int8_t>(bytes[fall_plane]),
            static_cast<std::int8_t>(bytes[heading_plane]),
            bytes[state_plane],
            static_cast<Heat>(bytes[heat_low_plane] | bytes[heat_high_plane] << 8),
            std::bit_cast<Extras>(extras)};
}

}  // namespace scree
