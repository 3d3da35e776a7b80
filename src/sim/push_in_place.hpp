#pragma once

#include <vector>

namespace scree {

/// Appends a value like `push_back`, but faster in hot loops. `push_back` builds its argument on the stack with
/// small stores and copies it with wide loads, which stalls store forwarding. This function lets the compiler
/// build the value directly in the vector.
template <class Value>
[[gnu::always_inline]] inline void push_in_place(std::vector<Value>& list, Value value) {
    list.emplace_back() = value;
}

}  // namespace scree
