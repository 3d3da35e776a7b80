#include "render/rooms/bit_raster.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "scree/world/chunk.hpp"

namespace scree {
namespace {

/// Visits the words that a run of a row covers, with the run's bits in each.
void for_each_word(Point first, int end, auto visit) {
    for (int x = first.x; x < end; x = (x | 63) + 1)
        visit(Point{x / 64, first.y}, bits_within_chunk(x, end - 1));
}

/// Calls `grow(step)` with steps that add up to `radius`. A set that has been grown by r can be grown by r + 1
/// in one step without gaps, so there are few steps.
void grow_by_doubling(int radius, auto grow) {
    for (int grown = 0; grown < radius;) {
        const int step = std::min({grown + 1, radius - grown, 63});
        grow(step);
        grown += step;
    }
}

}  // namespace

void BitRaster::fill(Point first, int end, bool value) {
    for_each_word(first, end,
                  [&](Point at, Mask bits) { words_[at] = value ? words_[at] | bits : words_[at] & ~bits; });
}

int BitRaster::count(Point first, int end) const {
    int set = 0;
    for_each_word(first, end, [&](Point at, Mask bits) { set += std::popcount(words_.at(at) & bits); });
    return set;
}

int BitRaster::find(Point cell, int end, bool value) const {
    for (int x = cell.x; x < end; x = (x | 63) + 1) {
        const Mask word = words_[{x / 64, cell.y}];
        if (const Mask found = (value ? word : ~word) >> (x % 64); found != 0)
            return std::min(end, x + lowest_bit(found));
    }
    return end;
}

BitRaster BitRaster::dilated(Point radius) const {
    BitRaster result = *this;
    const Point size = words_.size();
    grow_by_doubling(radius.x, [&](int step) {
        for (int y = 0; y < size.y; ++y) {
            Mask before = 0;
            for (int x = 0; x < size.x; ++x) {
                Mask& word = result.words_[{x, y}];
                const Mask after = x + 1 < size.x ? result.words_[{x + 1, y}] : 0;
                const Mask spread = word << step | word >> step | before >> (64 - step) | after << (64 - step);
                before = std::exchange(word, word | spread);
            }
        }
    });
    grow_by_doubling(radius.y, [&](int step) {
        const std::span<Mask> words = result.words_.values();
        const std::ptrdiff_t offset = std::ptrdiff_t{step} * size.x;
        for (std::ptrdiff_t index = offset; index < std::ssize(words); ++index)
            words[index - offset] |= words[index];
        for (std::ptrdiff_t index = std::ssize(words) - 1; index >= offset; --index)
            words[index] |= words[index - offset];
    });
    return result;
}

BitRaster BitRaster::smeared_down() const {
    BitRaster result = *this;
    words_.bounds().for_each([&](Point at) { result.words_[at] |= result.words_.at(at + above); });
    return result;
}

BitRaster BitRaster::sunlit() const {
    BitRaster lit = *this;
    words_.bounds().for_each([&](Point at) { lit.words_[at] = 0; });
    std::vector<Mask> rays(words_.size().x, all_bits);
    for (int y = 0; y < words_.size().y; ++y) {
        // The rays step down and then twice to the right, so that none slips through a diagonal wall.
        for (int x = 0; x < std::ssize(rays); ++x) rays[x] &= ~words_[{x, y}];
        for (int step = 0; step < 2; ++step) {
            Mask entering = 1;
            for (int x = 0; x < std::ssize(rays); ++x) {
                const Mask moved = rays[x] << 1 | std::exchange(entering, rays[x] >> 63);
                rays[x] = moved & ~words_[{x, y}];
                lit.words_[{x, y}] |= rays[x];
            }
        }
    }
    return lit;
}

BitRaster BitRaster::operator~() const {
    BitRaster result = *this;
    for (Mask& word : result.words_.values()) word = ~word;
    return result;
}

BitRaster BitRaster::operator|(const BitRaster& other) const {
    BitRaster result = *this;
    std::ranges::transform(words_.values(), other.words_.values(), result.words_.values().begin(),
                           std::bit_or{});
    return result;
}

BitRaster BitRaster::operator&(const BitRaster& other) const {
    BitRaster result = *this;
    std::ranges::transform(words_.values(), other.words_.values(), result.words_.values().begin(),
                           std::bit_and{});
    return result;
}

}  // namespace scree
