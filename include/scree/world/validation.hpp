#pragma once

// Checks of the invariants that the engine assumes of a world.

#include <stdexcept>

#include "scree/world/image.hpp"

namespace scree {

/// The exception for a broken invariant.
class InvariantError : public std::logic_error {
public:
    using std::logic_error::logic_error;

    static void unless(bool holds, const char* what) {
        if (!holds) throw InvariantError(what);
    }
};

// Each of these functions throws the first InvariantError that it finds.

/// Checks a world between two ticks.
void validate(const World& world);

/// Checks an image. An image that passes can be restored and run.
void validate(const WorldImage& image);

void validate(const WorldState& state, Point size, const MaterialTable& materials);
void validate(const Challenge& challenge);
void validate(const Atom& atom, const MaterialTable& materials);

}  // namespace scree
