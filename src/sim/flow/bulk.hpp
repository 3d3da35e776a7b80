#pragma once

#include "sim/flow/board.hpp"

namespace scree::flow {

// Deep in a pool of like atoms nothing need move, since nobody could see it. That is the bulk. Its atoms stay
// where they are, their speeds move through them, and its nodes are twice as wide. Only a narrow band near air,
// bodies, heat and other matter is carried atom by atom (after Ferstl and others, 2016).

/// Fills in `plain` and `bulk` of the wet tiles.
void find_bulk(const World& world, const Tiles& tiles, Workers& workers);
/// Fills in the network's `bulks`.
void name_bulks(Network& network);

/// Fills in the tray's speeds: new ones for the bulk, and zero elsewhere.
void accelerate_bulk(const World& world, Tray& tray, const Network& network);
/// What has flowed into the bulk on one side fills the gaps on the other.
void pass_through_bulk(Board& board, const Network& network, Dice dice, Workers& workers);
/// Moves the speeds along, and writes them to the grid.
void unload_bulk(World& world, const Board& board, const Tray& tray, const Network& network);

}  // namespace scree::flow
