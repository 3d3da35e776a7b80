#pragma once

#include "sim/flow/board.hpp"

namespace scree::flow {

/// Moves the atoms of the pools that flow, and takes in the liquid that bodies have displaced since the solve.
void carry(World& world, Network& network, Board& board, Workers& workers);

}  // namespace scree::flow
