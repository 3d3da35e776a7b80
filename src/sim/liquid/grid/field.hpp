#pragma once

#include <algorithm>
#include <array>
#include <new>
#include <vector>

namespace scree::liquid {

/// The MAC cells in one row of a chunk.
inline constexpr int segment_size = 16;

/// Allocates on the boundaries of cache lines, so that no vector straddles two. It does not initialize new
/// values.
template <class Value>
struct CacheLineAllocator {
    using value_type = Value;
    static constexpr std::align_val_t alignment{64};

    CacheLineAllocator() = default;
    template <class Other>
    explicit CacheLineAllocator(const CacheLineAllocator<Other>& /*other*/) {}

    Value* allocate(std::size_t count) {
        return static_cast<Value*>(::operator new(count * sizeof(Value), alignment));
    }
    void deallocate(Value* values, std::size_t /*count*/) { ::operator delete(values, alignment); }
    static void construct(Value* /*value*/) {}

    friend bool operator==(CacheLineAllocator, CacheLineAllocator) { return true; }
};

template <class Value>
using ScratchVector = std::vector<Value, CacheLineAllocator<Value>>;

/// Sets the size of scratch memory whose values are not needed any more.
template <class Value>
void resize_scratch(ScratchVector<Value>& values, std::size_t size) {
    values.clear();
    if (size > values.capacity()) values.reserve(4 * size);
    values.resize(size);
}

/// A float for each MAC cell, or for each face.
class Field {
public:
    /// Makes room for at least `count` values, and sets them to zero.
    void reset(int count) {
        grow_to(count);
        clear(0, count + segment_size);
    }
    /// For a field of MAC cells that is about to be written in full. Only the two empty segments at its ends
    /// are set to zero.
    void prepare(int count) { prepare(count, count - segment_size); }
    /// The same for a field that is written only up to `end`.
    void prepare(int count, int end) {
        grow_to(count);
        clear(0, segment_size);
        clear(end, count + segment_size);
    }
    void clear(int first, int end) { std::fill(&values_[first], &values_[end], 0.0F); }

    float& operator[](int index) { return values_[index]; }
    const float& operator[](int index) const { return values_[index]; }

private:
    void grow_to(int count) {
        values_.resize(std::max<std::size_t>(values_.size(), count + 2 * segment_size), 0);
    }

    ScratchVector<float> values_;
};

using AxisFields = std::array<Field, 2>;
using SideFields = std::array<Field, 4>;

void prepare_all(auto& fields, int count) {
    for (Field& field : fields) field.prepare(count);
}

template <std::size_t Count>
void prepare_all(const std::array<Field*, Count>& fields, int count) {
    for (Field* field : fields) field->prepare(count);
}

}  // namespace scree::liquid
