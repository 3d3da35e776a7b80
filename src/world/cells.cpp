#include "scree/world/cells.hpp"

#include <mutex>

namespace scree {

Cells::Bytes Cells::zeros{};

Cells::Cells() {
    for (std::atomic<Bytes*>& plane : optional_) plane.store(&zeros, std::memory_order_relaxed);
}

bool Cells::is_zero(int plane) const {
    return !has(plane) || std::equal(zeros.begin(), zeros.end(), row(plane, 0));
}

// Usually the current is the only extra field in use. That case is assembled in registers, because reading a
// word that was just written byte by byte stalls store forwarding.

Extras Cells::extras(Point p) const {
    const auto byte = [&](int plane) { return optional_row(plane, p.y)[p.x]; };
    const auto word = [&](int low) { return static_cast<std::int16_t>(byte(low) | byte(low + 1) << 8); };
    if (!has_any(rare_planes)) return {.current = {word(speed_x_low_plane), word(speed_y_low_plane)}};
    ExtraBytes bytes{};
    for_each_bit(optional_planes() & extra_planes,
                 [&](int plane) { bytes[plane - first_extra_plane] = byte(plane); });
    return std::bit_cast<Extras>(bytes);
}

void Cells::set_extras(Point p, Extras extras) {
    const auto bytes = std::bit_cast<ExtraBytes>(extras);
    extras.current = {};
    if ((optional_planes() & extra_planes) == current_planes && is_zero(extras)) {
        for (int plane = speed_x_low_plane; plane <= speed_y_high_plane; ++plane)
            optional_row(plane, p.y)[p.x] = bytes[plane - first_extra_plane];
        return;
    }
    for (int plane = first_extra_plane; const std::uint8_t byte : bytes) set(plane++, p, byte);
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
