#pragma once

// The storage for one chunk's atoms.

#include <array>
#include <atomic>
#include <cassert>
#include <cstdint>
#include <tuple>

#include "scree/base/bits.hpp"
#include "scree/base/coords.hpp"
#include "scree/world/planes.hpp"

namespace scree {

inline constexpr int chunk_bits = 6;
inline constexpr int chunk_size = 1 << chunk_bits;
inline constexpr int chunk_area = chunk_size * chunk_size;
inline constexpr int last_in_chunk = chunk_size - 1;

/// The atoms of a chunk, a plane for each byte of an atom.
///
/// The core planes are always there. Any other is allocated when an atom first needs it, and reads as zeros
/// until then, so which are allocated never changes a result. Threads may write different cells at once.
class Cells {
public:
    Cells();
    ~Cells() { release(optional_planes()); }
    Cells(const Cells&) = delete;
    Cells& operator=(const Cells&) = delete;

    /// Returns a bit for each optional plane that is allocated.
    Mask optional_planes() const { return allocated_.load(std::memory_order_acquire); }
    bool has(int plane) const { return plane < core_plane_count || has_bit(optional_planes(), plane); }
    bool has_any(Mask planes) const { return (optional_planes() & planes) != 0; }
    bool is_zero(int plane) const;

    /// Frees the planes that no atom needs any more. No other thread may be using the cells.
    void release_unused();

    const std::uint8_t* row(int plane, int y) const {
        assert(y >= 0 && y < chunk_size);
        return plane < core_plane_count ? &core_[core_offset(plane, y)] : optional_row(plane, y);
    }

    /// Returns a writable row, and allocates its plane if necessary.
    [[gnu::always_inline]] std::uint8_t* row_to_write(int plane, int y) {
        assert(y >= 0 && y < chunk_size);
        if (plane < core_plane_count) return &core_[core_offset(plane, y)];
        if (!has(plane)) allocate(plane);
        return optional_row(plane, y);
    }

    std::uint8_t at(int plane, Point p) const { return row(plane, p.y)[p.x]; }
    MaterialId material(Point p) const { return at(material_plane, p); }
    std::int8_t fall(Point p) const { return static_cast<std::int8_t>(at(fall_plane, p)); }
    Heat heat(Point p) const { return static_cast<Heat>(at(heat_low_plane, p) | at(heat_high_plane, p) << 8); }
    [[gnu::pure]] Extras extras(Point p) const;

    [[gnu::always_inline]] Atom get(Point p) const {
        Atom atom{material(p), at(shade_plane, p), fall(p), static_cast<std::int8_t>(at(heading_plane, p))};
        const Mask planes = optional_planes();
        if (planes == 0) return atom;
        atom.state = at(state_plane, p);
        atom.heat = heat(p);
        if ((planes & extra_planes) != 0) atom.extras = extras(p);
        return atom;
    }

    [[gnu::always_inline]] void set(int plane, Point p, std::uint8_t value) {
        if (has(plane) || value != 0) row_to_write(plane, p.y)[p.x] = value;
    }

    void set_extras(Point p, Extras extras);

    [[gnu::always_inline]] void set_all_but_extras(Point p, const Atom& atom) {
        set(material_plane, p, atom.material);
        set(shade_plane, p, atom.shade);
        set(fall_plane, p, static_cast<std::uint8_t>(atom.fall));
        set(heading_plane, p, static_cast<std::uint8_t>(atom.heading));
        const Mask planes = optional_planes();
        if (planes == 0 && atom.state == 0 && atom.heat == 0) return;
        if ((planes & fire_planes) != fire_planes) return set_state_and_heat(p, atom.state, atom.heat);
        optional_row(state_plane, p.y)[p.x] = atom.state;
        optional_row(heat_low_plane, p.y)[p.x] = static_cast<std::uint8_t>(atom.heat);
        optional_row(heat_high_plane, p.y)[p.x] = static_cast<std::uint8_t>(atom.heat >> 8);
    }

    [[gnu::always_inline]] void set(Point p, const Atom& atom) {
        set_all_but_extras(p, atom);
        if (!is_zero(atom.extras) || has_extras(p)) set_extras(p, atom.extras);
    }

    /// Empties a cell, and puts what it had in `atom`. The bytes go straight there, because copying an atom
    /// that has just been put together byte by byte stalls store forwarding.
    [[gnu::always_inline]] void take(Point p, Atom& atom) {
        atom.material = material(p);
        atom.shade = at(shade_plane, p);
        atom.fall = fall(p);
        atom.heading = static_cast<std::int8_t>(at(heading_plane, p));
        atom.state = at(state_plane, p);
        atom.heat = heat(p);
        atom.extras = {};
        set_all_but_extras(p, {});
        if (!has_extras(p)) return;
        atom.extras = extras(p);
        set_extras(p, {});
    }

private:
    struct alignas(64) Bytes : std::array<std::uint8_t, chunk_area> {};

    /// The planes that every chunk of a fire has. Testing for them all at once, and not one by one, makes fires
    /// a few percent faster.
    static constexpr Mask fire_planes = bit(state_plane) | heat_planes;

    // A spare row before each plane lets vector loads overhang by a cell, and stops the planes from
    // competing for the same cache sets, as they would if exactly 4 KiB apart.
    static constexpr int core_stride = chunk_area + chunk_size;
    static constexpr int core_offset(int plane, int y) { return plane * core_stride + (y + 1) * chunk_size; }

    [[gnu::always_inline]] static bool is_zero(Extras extras) {
        const auto words = std::bit_cast<std::array<std::uint16_t, sizeof(Extras) / 2>>(extras);
        return std::apply([](auto... word) { return (word | ...) == 0; }, words);
    }

    [[gnu::always_inline]] bool has_extras(Point p) const {
        int bytes = 0;
        for_each_bit(optional_planes() & extra_planes,
                     [&](int plane) { bytes |= optional_row(plane, p.y)[p.x]; });
        return bytes != 0;
    }

    std::uint8_t* optional_row(int plane, int y) const {
        return optional_[plane - core_plane_count].load(std::memory_order_acquire)->data() + y * chunk_size;
    }

    void set_state_and_heat(Point p, std::uint8_t state, Heat heat);
    void allocate(int plane);
    void release(Mask planes);

    /// The shared stand-in for every plane that is not allocated. It is never written.
    static Bytes zeros;

    std::atomic<Mask> allocated_ = 0;
    std::array<std::atomic<Bytes*>, plane_count - core_plane_count> optional_;
    alignas(64) std::array<std::uint8_t, core_plane_count * core_stride + chunk_size> core_{};
};

}  // namespace scree
