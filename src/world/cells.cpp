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

Extras Cells::extras(Point p) const {
    ExtraBytes bytes{};
    for (int plane = first_extra_plane; std::uint8_t& byte : bytes) byte = at(plane++, p);
    return std::bit_cast<Extras>(bytes);
}

void Cells::set_extras(Point p, Extras extras) {
    for (int plane = first_extra_plane; const std::uint8_t byte : std::bit_cast<ExtraBytes>(extras))
        set(plane++, p, byte);
}

void Cells::set_state_and_heat(Point p, std::uint8_t state, Heat heat) {
    set(state_plane, p, state);
    set(heat_low_plane, p, static_cast<std::uint8_t>(heat));
    set(heat_high_plane, p, static_cast<std::uint8_t>(heat >> 8));
}

void Cells::allocate(int plane) {
    // The jobs on both sides of a chunk may come to need one plane of it at once.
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
