#pragma once

#include <vector>

namespace scree {

/// For hot loops. `push_back` has its value built on the stack in small stores and copied with wide loads,
/// which stalls; this builds it in place.
template <class Value>
[[gnu::always_inline]] inline void push_in_place(std::vector<Value>& list, Value value) {
    list.emplace_back() = value;
}

}  // namespace scree
