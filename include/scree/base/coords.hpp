#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <span>
#include <utility>

#include "scree/base/trigonometry.hpp"

namespace scree {

/// The integer coordinates of a cell, or an offset between cells. X runs to the right, and y runs down.
struct Point {
    int x = 0;
    int y = 0;

    friend constexpr bool operator==(Point, Point) = default;
    friend constexpr Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
    friend constexpr Point operator*(Point a, int times) { return {a.x * times, a.y * times}; }
};

inline constexpr Point here{0, 0};
inline constexpr Point above{0, -1};
inline constexpr Point below{0, 1};
inline constexpr std::array<Point, 4> four_neighbors{{{0, -1}, {-1, 0}, {1, 0}, {0, 1}}};
/// The offsets of a cell's eight neighbors, clockwise from the one straight above.
inline constexpr std::array<Point, 8> eight_neighbors{
    {{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}}};

/// A position or a velocity in floating point, measured in cells. Cell (0, 0) spans [0, 1) on each axis.
struct Vec2 {
    float x = 0;
    float y = 0;

    friend constexpr bool operator==(Vec2, Vec2) = default;
    friend constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
    friend constexpr Vec2 operator*(Vec2 a, float times) { return {a.x * times, a.y * times}; }
};

constexpr float dot(Vec2 a, Vec2 b) {
    return a.x * b.x + a.y * b.y;
}

constexpr float cross(Vec2 a, Vec2 b) {
    return a.x * b.y - a.y * b.x;
}

constexpr int cross(Point a, Point b) {
    return a.x * b.y - a.y * b.x;
}

/// Returns the unit vector at an angle. Angles run clockwise from the positive x axis, since y points down.
inline Vec2 direction_at(float radians) {
    const auto [sine, cosine] = sine_and_cosine(radians);
    return {static_cast<float>(cosine), static_cast<float>(sine)};
}

/// Rotates `v` by the angle of the unit vector `direction`. This is their product as complex numbers.
constexpr Vec2 rotated(Vec2 v, Vec2 direction) {
    return v * direction.x + Vec2{-v.y, v.x} * direction.y;
}

inline Vec2 rotated(Vec2 v, float radians) {
    return rotated(v, direction_at(radians));
}

inline float length(Vec2 v) {
    return std::sqrt(dot(v, v));
}

constexpr Vec2 to_vec(Point p) {
    return {static_cast<float>(p.x), static_cast<float>(p.y)};
}

constexpr Vec2 center_of(Point cell) {
    return to_vec(cell) + Vec2{0.5F, 0.5F};
}

/// Rounds down. It replaces std::floor, which is a library call on baseline x86-64 and too slow for inner
/// loops.
constexpr int floor_to_int(float value) {
    const int truncated = static_cast<int>(value);
    return truncated - (static_cast<float>(truncated) > value ? 1 : 0);
}

constexpr Point cell_at(Vec2 position) {
    return {floor_to_int(position.x), floor_to_int(position.y)};
}

constexpr int sign(int value) {
    return (value > 0 ? 1 : 0) - (value < 0 ? 1 : 0);
}

/// A half-open rectangle: the cells with left <= x < right and top <= y < bottom.
struct Rect {
    int left = 0;
    int top = 0;
    int right = 0;
    int bottom = 0;

    static constexpr Rect sized(Point corner, Point size) {
        return {corner.x, corner.y, corner.x + size.x, corner.y + size.y};
    }

    constexpr int width() const { return right - left; }
    constexpr std::int64_t area() const { return empty() ? 0 : std::int64_t{width()} * height(); }
    constexpr int height() const { return bottom - top; }
    constexpr Point corner() const { return {left, top}; }
    constexpr Point size() const { return {width(), height()}; }
    constexpr bool empty() const { return left >= right || top >= bottom; }
    constexpr bool contains(Point p) const { return p.x >= left && p.x < right && p.y >= top && p.y < bottom; }

    constexpr Rect clipped_to(Rect other) const {
        return {std::max(left, other.left), std::max(top, other.top), std::min(right, other.right),
                std::min(bottom, other.bottom)};
    }

    constexpr bool overlaps(Rect other) const { return !clipped_to(other).empty(); }

    constexpr Rect grown(int margin) const {
        return {left - margin, top - margin, right + margin, bottom + margin};
    }
    constexpr Point clamp(Point p) const {
        return {std::clamp(p.x, left, right - 1), std::clamp(p.y, top, bottom - 1)};
    }

    constexpr Rect joined(Rect other) const {
        return {std::min(left, other.left), std::min(top, other.top), std::max(right, other.right),
                std::max(bottom, other.bottom)};
    }

    /// Visits every cell, row by row.
    template <class Visit>
    constexpr void for_each(const Visit& visit) const {
        for (int y = top; y < bottom; ++y)
            for (int x = left; x < right; ++x) visit(Point{x, y});
    }

    friend constexpr bool operator==(Rect, Rect) = default;
};

/// A sort key that orders points by column, and then by row.
inline constexpr auto by_column = [](Point point) { return std::pair(point.x, point.y); };

/// Returns the bounding box of `cells`, which must not be empty.
constexpr Rect box_around(std::span<const Point> cells) {
    Rect box = Rect::sized(cells.front(), {1, 1});
    for (const Point cell : cells) box = box.joined(Rect::sized(cell, {1, 1}));
    return box;
}

}  // namespace scree
