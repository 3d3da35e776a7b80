#include "scree/world/cells.hpp"

#include <cstring>
#include <mutex>

namespace scree {
namespace {

using ExtraWords = std::array<std::uint64_t, (sizeof(Extras) + 7) / 8>;

/// Returns a bit for each byte of a word that is not zero.
constexpr Mask bytes_in_use(std::uint64_t word) {
    constexpr std::uint64_t low_bits = 0x7f7f'7f7f'7f7f'7f7f;
    const std::uint64_t top_bits = (((word & low_bits) + low_bits) | word) & ~low_bits;
    // The product brings the top bits of the eight bytes together.
    return top_bits * 0x0002'0408'1020'4081 >> 56;
}

}  // namespace

Cells::Bytes Cells::zeros{};

Cells::Cells() {
    for (std::atomic<Bytes*>& plane : optional_) plane.store(&zeros, std::memory_order_relaxed);
}

bool Cells::is_zero(int plane) const {
    return !has(plane) || std::equal(zeros.begin(), zeros.end(), row(plane, 0));
}

// The extra bytes are handled as words in registers, because reading a word that was just written byte by byte
// stalls store forwarding.

Extras Cells::extras(Point p) const {
    const auto byte = [&](int plane) { return optional_row(plane, p.y)[p.x]; };
    const auto word = [&](int low) { return static_cast<std::int16_t>(byte(low) | byte(low + 1) << 8); };
    if (!has_any(rare_planes)) return {.current = {word(speed_x_low_plane), word(speed_y_low_plane)}};
    ExtraWords words{};
#pragma GCC unroll 32
    for (int index = 0; index < plane_count - first_extra_plane; ++index)
        words[index / 8] |= std::uint64_t{byte(first_extra_plane + index)} << index % 8 * 8;
    Extras extras;
    std::memcpy(static_cast<void*>(&extras), words.data(), sizeof(extras));
    return extras;
}

void Cells::set_extras(Point p, Extras extras) {
    ExtraWords words{};
    std::memcpy(words.data(), &extras, sizeof(extras));
    Mask needed = 0;
    for (int index = 0; index < std::ssize(words); ++index)
        needed |= bytes_in_use(words[index]) << (first_extra_plane + 8 * index);
    for_each_bit(needed & ~optional_planes(), [&](int plane) { allocate(plane); });
    const auto bytes = std::bit_cast<ExtraBytes>(extras);
    for_each_bit(optional_planes() & extra_planes,
                 [&](int plane) { optional_row(plane, p.y)[p.x] = bytes[plane - first_extra_plane]; });
}

void Cells::set_state_and_heat(Point p, std::uint8_t state, Heat heat) {
    set(state_plane, p, state);
    set(heat_low_plane, p, static_cast<std::uint8_t>(heat));
    set(heat_high_plane, p, static_cast<std::uint8_t>(heat >> 8));
}

void Cells::allocate(int plane) {
    // The lock is needed because the jobs on both sides of a chunk may need the same plane of it at once.
    static std::mutex turn;
    const std::scoped_lock lock(turn);
    if (has(plane)) return;
    optional_[plane - core_plane_count].store(new Bytes(), std::memory_order_release);
    allocated_.fetch_or(bit(plane), std::memory_order_release);
}

void Cells::release(Mask planes) {
    allocated_ &= ~planes;
    for_each_bit(planes, [&](int plane) { delete optional_[plane - core_plane_count].exchange(&zeros); });
}

void Cells::release_unused() {
    for_each_bit(optional_planes(), [&](int plane) {
        if (is_zero(plane)) release(bit(plane));
    });
}

}  // namespace scree
