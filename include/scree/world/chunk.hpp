#pragma once

#include <array>
#include <atomic>
#include <cstdint>

#include "scree/base/bits.hpp"
#include "scree/base/coords.hpp"
#include "scree/world/atom.hpp"

namespace scree {

inline constexpr int chunk_bits = 6;
inline constexpr int chunk_size = 1 << chunk_bits;
inline constexpr int chunk_area = chunk_size * chunk_size;
inline constexpr int last_in_chunk = chunk_size - 1;

constexpr Point chunk_of(Point cell) {
    return {cell.x >> chunk_bits, cell.y >> chunk_bits};
}

constexpr Point within_chunk(Point cell) {
    return {cell.x & last_in_chunk, cell.y & last_in_chunk};
}

/// The bits for the rows, or columns, from `first` to `last` or to the end of its chunk.
constexpr Mask bits_within_chunk(int first, int last) {
    return bit_range(first & last_in_chunk, std::min(last, first | last_in_chunk) & last_in_chunk);
}

/// The chunks that hold any of `cells`.
constexpr Rect chunks_of(Rect cells) {
    const Point first = chunk_of(cells.corner());
    const Point last = chunk_of({cells.right - 1, cells.bottom - 1});
    return {first.x, first.y, last.x + 1, last.y + 1};
}

/// The bytes of an atom, in order.
enum Plane : std::uint8_t {
    material_plane,
    shade_plane,
    fall_plane,
    heading_plane,
    state_plane,
    memory_plane,
    heat_low_plane,
    heat_high_plane,
    plane_count,
};

/// A plain atom is zero in all the planes after these.
inline constexpr int plain_plane_count = state_plane;

/// The atoms of a chunk, a plane for each byte of an atom.
class Cells {
public:
    std::uint8_t* row(int plane, int y) { return &bytes_[offset(plane, {0, y})]; }
    const std::uint8_t* row(int plane, int y) const { return &bytes_[offset(plane, {0, y})]; }
    std::uint8_t& at(int plane, Point p) { return bytes_[offset(plane, p)]; }
    std::uint8_t at(int plane, Point p) const { return bytes_[offset(plane, p)]; }

    MaterialId material(Point p) const { return at(material_plane, p); }
    std::int8_t fall(Point p) const { return static_cast<std::int8_t>(at(fall_plane, p)); }
    Heat heat(Point p) const { return static_cast<Heat>(at(heat_low_plane, p) | at(heat_high_plane, p) << 8); }

    void set_heat(Point p, Heat heat) {
        at(heat_low_plane, p) = static_cast<std::uint8_t>(heat);
        at(heat_high_plane, p) = static_cast<std::uint8_t>(heat >> 8);
    }

    /// Reads an atom that is known to be plain.
    [[gnu::always_inline]] Atom get_plain(Point p) const {
        return {material(p), at(shade_plane, p), fall(p), static_cast<std::int8_t>(at(heading_plane, p))};
    }

    [[gnu::always_inline]] Atom get(Point p) const {
        Atom atom = get_plain(p);
        atom.state = at(state_plane, p);
        atom.memory = at(memory_plane, p);
        atom.heat = heat(p);
        return atom;
    }

    /// Writes a plain atom over a plain atom.
    [[gnu::always_inline]] void set_plain(Point p, const Atom& atom) {
        at(material_plane, p) = atom.material;
        at(shade_plane, p) = atom.shade;
        at(fall_plane, p) = static_cast<std::uint8_t>(atom.fall);
        at(heading_plane, p) = static_cast<std::uint8_t>(atom.heading);
    }

    [[gnu::always_inline]] void set(Point p, const Atom& atom) {
        set_plain(p, atom);
        at(state_plane, p) = atom.state;
        at(memory_plane, p) = atom.memory;
        set_heat(p, atom.heat);
    }

    bool is_zero(int plane) const;

private:
    // A spare row before each plane lets vector loads overhang by a cell, and stops the planes from
    // competing for the same cache sets, as they would if exactly 4 KiB apart.
    static constexpr int plane_stride = chunk_area + chunk_size;

    static constexpr int offset(int plane, Point p) {
        return plane * plane_stride + (p.y + 1) * chunk_size + p.x;
    }

    alignas(64) std::array<std::uint8_t, plane_count * plane_stride + chunk_size> bytes_{};
};

/// 64 x 64 cells, and which of them need attention. The masks have a word for each row.
struct Chunk {
    Cells cells;

    MaskSquare awake{};  ///< simulated this tick
    MaskSquare dirty{};  ///< changed or waiting on a chance: these and their neighbors are awake next tick
    MaskSquare moved{};  ///< have had their turn this tick
    MaskSquare owned{};  ///< hold an atom of a rigid body
    Mask awake_rows = 0;
    Mask uneven_rows = 0;  ///< heat flowed in these last tick
    Mask heated_rows = 0;  ///< heat is conducted in these this tick

    Point position;              ///< in chunks
    std::uint64_t revision = 0;  ///< see Grid::revision_of
    bool is_surrounded = false;  ///< the eight chunks around it are known to be allocated
    std::atomic<bool> listed_as_dirty = false;
    std::atomic<bool> all_plain = true;  ///< only a shortcut: it may be false when they are

    Point origin() const { return position * chunk_size; }
    Rect area() const { return Rect::sized(origin(), {chunk_size, chunk_size}); }
    /// The positions of this chunk and of its eight neighbors.
    Rect neighborhood() const { return Rect::sized(position, {1, 1}).grown(1); }
    bool is_dirty() const { return listed_as_dirty.load(std::memory_order_relaxed); }
    bool is_plain() const { return all_plain.load(std::memory_order_relaxed); }
    void note_not_plain() { all_plain.store(false, std::memory_order_relaxed); }

    [[gnu::always_inline]] Atom get(Point local) const {
        return is_plain() ? cells.get_plain(local) : cells.get(local);
    }

    /// Writes without marking it dirty.
    [[gnu::always_inline]] void put(Point local, const Atom& atom) {
        if (is_plain()) {
            cells.set_plain(local, atom);
            if (atom.is_plain()) return;
            note_not_plain();
        }
        cells.set(local, atom);
    }

    /// The box around the awake cells, in world coordinates.
    Rect dirty_rect() const;
};

}  // namespace scree
