#pragma once

#include <unordered_map>

#include "scree/world/grid.hpp"

namespace scree {

/// A sparse map with a value for each chunk that a search has visited. It caches the last lookup.
template <class Value>
class ChunkMap {
public:
    /// Returns the value for the chunk that holds `cell`. A new value starts as zero.
    Value& around(Point cell) {
        const int key = chunk_of(cell).y * Grid::largest_side + chunk_of(cell).x;
        if (last_ == nullptr || key != last_key_) last_ = &values_[last_key_ = key];
        return *last_;
    }

private:
    std::unordered_map<int, Value> values_;
    Value* last_ = nullptr;
    int last_key_ = 0;
};

}  // namespace scree
