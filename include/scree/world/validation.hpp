#pragma once

#include <stdexcept>

#include "scree/world/image.hpp"

namespace scree {

/// A breach of something that the engine takes for granted.
class Flaw : public std::logic_error {
public:
    using std::logic_error::logic_error;

    static void unless(bool holds, const char* what) {
        if (!holds) throw Flaw(what);
    }
};

// Each throws the first Flaw that it finds.

/// For a world between two ticks.
void validate(const World& world);

/// One that passes can be restored and run.
void validate(const WorldImage& image);

void validate(const WorldState& state, Point size, const MaterialTable& materials);
void validate(const Challenge& challenge);
void validate(const Atom& atom, const MaterialTable& materials);

}  // namespace scree
