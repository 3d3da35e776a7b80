#pragma once

#include <cassert>
#include <cstdint>
#include <span>
#include <vector>

#include "scree/base/coords.hpp"

namespace scree {

/// A two-dimensional array, stored row by row, with its top left corner at (0, 0).
template <class Value>
class Raster {
public:
    Raster() = default;
    explicit Raster(Point size) : size_(size), values_(static_cast<std::size_t>(size.x) * size.y) {}

    Point size() const { return size_; }
    Rect bounds() const { return Rect::sized({}, size_); }
    Value& operator[](Point p) { return values_[index_of(p)]; }
    const Value& operator[](Point p) const { return values_[index_of(p)]; }
    /// Returns the value at `p`, or a default value if `p` is out of bounds.
    Value at(Point p) const { return bounds().contains(p) ? (*this)[p] : Value{}; }
    std::span<const Value> values() const { return values_; }
    std::span<Value> values() { return values_; }

private:
    int index_of(Point p) const {
        assert(bounds().contains(p));
        return p.y * size_.x + p.x;
    }

    Point size_;
    std::vector<Value> values_;
};

/// A raster of bytes, in which a cell that is not zero counts as filled.
using Bitmap = Raster<std::uint8_t>;

}  // namespace scree
