#pragma once

#include "scree/sim/access.hpp"

namespace scree::signals {

/// Returns the wire of each dynamo that is turning, either way, against whatever it is mounted on.
std::vector<Anchor> wires_of_turning_dynamos(const SignalAccess& world);

}  // namespace scree::signals
