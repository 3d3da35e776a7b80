#pragma once

#include <cassert>
#include <cstdint>

#include "scree/base/coords.hpp"

namespace scree {

/// A probability in fixed point, so that cell rules need no floating point.
class Chance {
public:
    static constexpr std::uint32_t certain = 1U << 24;

    constexpr Chance() = default;
    constexpr explicit Chance(double probability)
        : parts_(static_cast<std::uint32_t>(std::clamp(probability, 0.0, 1.0) * certain)) {}

    constexpr std::uint32_t parts() const { return parts_; }
    static constexpr Chance of_parts(std::uint32_t parts) {
        Chance chance;
        chance.parts_ = std::min(parts, certain);
        return chance;
    }

    constexpr Chance times(int factor) const { return of_parts(parts_ * factor); }
    constexpr bool possible() const { return parts_ != 0; }
    constexpr float probability() const { return static_cast<float>(parts_) / certain; }

private:
    std::uint32_t parts_ = 0;
};

/// What a random number is for. It is part of the seed, so that different rules get independent numbers for the
/// same place in the same tick.
enum class Purpose : std::uint8_t {
    Paint,
    Sink,
    Rise,
    Act,
    Conduct,
    Melt,
    Slump,
    Level,
    Blast,
    Displace,
    Flow,
    Bubbles,
    Air,
    Wind,
    Pump,
    Break,
    Spray,
    Ray,
    LightQuery,
    Crack,
    Script,
};

/// A small random number generator. Its numbers depend only on the key that it was made from, and never on what
/// other code has sampled, so threads can run in any order.
///
/// Never take two random numbers in the arguments of one call or the operands of one operator, because C++
/// leaves their order unspecified.
class Random {
public:
    constexpr explicit Random(std::uint64_t key) : state_(key) {}

    static constexpr Random for_tick(std::uint64_t seed, std::int64_t tick) {
        return Random(Random(Random(seed).bits() + static_cast<std::uint64_t>(tick)).bits());
    }

    /// Returns an independent generator for one place and purpose.
    constexpr Random at(Point place, Purpose purpose) const {
        const std::uint64_t key = std::uint64_t{static_cast<std::uint16_t>(place.x)} |
                                  std::uint64_t{static_cast<std::uint16_t>(place.y)} << 16 |
                                  std::uint64_t{static_cast<std::uint8_t>(purpose)} << 32;
        return Random(state_ ^ (key * 0xd1342543de82ef95));
    }

    /// Returns 64 uniformly random bits, by the SplitMix64 algorithm.
    constexpr std::uint64_t bits() {
        std::uint64_t mixed = state_ += 0x9e3779b97f4a7c15;
        mixed = (mixed ^ (mixed >> 30)) * 0xbf58476d1ce4e5b9;
        mixed = (mixed ^ (mixed >> 27)) * 0x94d049bb133111eb;
        return mixed ^ (mixed >> 31);
    }

    /// Returns a uniformly random integer from 0 to count - 1.
    constexpr int pick(int count) {
        assert(count > 0);
        return static_cast<int>(((bits() >> 32) * static_cast<std::uint64_t>(count)) >> 32);
    }

    constexpr bool sample(Chance chance) { return (bits() >> 40) < chance.parts(); }
    constexpr bool one_in(int count) { return pick(count) == 0; }
    constexpr int side() { return one_in(2) ? -1 : 1; }
    constexpr Point neighbor() { return eight_neighbors[pick(8)]; }

    constexpr float between(float low, float high) {
        return low + (high - low) * (static_cast<float>(bits() >> 40) / Chance::certain);
    }

    /// Rounds stochastically: up or down at random, so that the mean of the results is `value`.
    constexpr int round(float value) {
        assert(value >= 0);
        return static_cast<int>(value + between(0, 1));
    }

private:
    std::uint64_t state_;
};

}  // namespace scree
