#include <map>
#include <ranges>
#include "sim/flow/bulk.hpp"
#include "sim/flow/uptake.hpp"

namespace scree::flow {

namespace {

bool is_plain(Atom atom, MaterialId liquid) {
    atom.extras.current = {};
    atom.extras.mark = 0;
    return atom.material == liquid && atom.state == 0 && atom.heat == 0 && atom.extras == Extras{};
}

bool is_at_surface(const Node& node, Side exit) {
    return !node.is_wide && !node.is_covered && exit == up && node.walls[up] == 0 && !node.touches_body;
}

/// The spares and the gaps around one piece of bulk.
struct Trade {
    struct Place {
        Tray* tray;
        Point cell;
        const Node* node;
    };

    std::vector<std::pair<Tray*, Spare>> spares;
    std::vector<Place> gaps;
    std::vector<Place> surface;  ///< the corner of each of its blocks

    std::optional<Place> anywhere_at_surface(Dice& dice) const {
        if (surface.empty()) return std::nullopt;
        Place place = surface[dice.pick(static_cast<int>(surface.size()))];
        const BlockMask liquid = place.node->liquid;
        place.cell = place.cell + place_in_block(lowest_bit(liquid & -bit(dice.pick(highest_bit(liquid) + 1))));
        const Point local = within_chunk(place.cell);
        return has_bit(place.tray->blocked[local.y], local.x) ? std::nullopt : std::optional(place);
    }
};

/// By piece of bulk.
using Trades = std::map<int, Trade>;

/// Takes the spares that it offers from the tray.
Trades offers_of(const Board& board, const Network& network, Tray* tray) {
    Trades trades;
    const auto node_at = [&](Point cell) { return &network.nodes[network.node_at(*tray->tile, cell)]; };
    std::erase_if(tray->spares, [&](const Spare& spare) {
        const auto [x, y] = within_chunk(spare.cell);
        if (!has_bit(tray->alike[y] & (tray->deep[y] | tray->bulk[y]), x)) return false;
        const Node& node = *node_at(spare.cell);
        if (!is_plain(board.atom_of(spare.mover), node.plain_liquid)) return false;
        trades[network.bulk_of(node)].spares.emplace_back(tray, spare);
        return true;
    });
    for (int y = 0; y < chunk_size; ++y) {
        for_each_bit(tray->alike[y] & tray->gaps(y), [&](int x) {
            const Point cell = tray->tile->origin() + Point{x, y};
            const Node* node = node_at(cell);
            trades[network.bulk_of(*node)].gaps.push_back({tray, cell, node});
        });
    }
    for (const Node& node : network.nodes_of(*tray->tile))
        if (network.bulk_of(node) != none && network.pools[node.pool].flows &&
            is_at_surface(node, network.exits[network.index_of(node)]))
            trades[network.bulk_of(node)].surface.push_back({tray, node.corner, &node});
    return trades;
}

/// As the atom that the current would have brought there.
void fill(Board& board, const Trade::Place& gap, Mover mover, Dice& dice) {
    const auto [across, downward] = ramps_of(gap.node->flow, *gap.node);
    const Vec2 source = to_vec(gap.cell - gap.node->corner) - gap.node->flow.middle * 0.5F;
    const Vec2 velocity{Uptake::limited(across.at(source.x, source.y)),
                        Uptake::limited(downward.at(source.x, source.y))};
    const Current current = Current::at(velocity);
    Parcel& parcel = board.parcel(mover);
    parcel.speed_x = current.speed_x;
    parcel.speed_y = current.speed_y;
    const auto lead_for = [&](float speed) {
        return static_cast<int>(std::clamp(speed, -1.0F, 1.0F) * dice.between(0, Current::lead_units - 1));
    };
    gap.tray->put(gap.cell, mover.with_lead({lead_for(velocity.x), lead_for(velocity.y)}));
}

/// Leaves a gap.
std::optional<Mover> take(const Board& board, const Trade::Place& place) {
    const Point local = within_chunk(place.cell);
    Mask& taken = place.tray->taken[local.y];
    if (!has_bit(taken, local.x) ||
        !is_plain(board.atom_of(place.tray->mover(local)), place.node->plain_liquid))
        return std::nullopt;
    taken ^= bit(local.x);
    return place.tray->mover(local);
}

/// Chance makes the two lists differ. The surface as a whole makes that up: spares that were left where they
/// are would hold up a falling surface, and gaps would hold down a rising one.
void settle(Board& board, const Trade& trade, Dice& dice) {
    for (std::size_t index = 0; index < std::max(trade.spares.size(), trade.gaps.size()); ++index) {
        if (index >= trade.spares.size()) {
            const std::optional<Trade::Place> place = trade.anywhere_at_surface(dice);
            if (const std::optional<Mover> mover = place ? take(board, *place) : std::nullopt)
                fill(board, trade.gaps[index], *mover, dice);
            continue;
        }
        const auto& [tray, spare] = trade.spares[index];
        const std::optional<Trade::Place> place =
            index < trade.gaps.size() ? trade.gaps[index] : trade.anywhere_at_surface(dice);
        if (place)
            fill(board, *place, spare.mover, dice);
        else
            tray->spares.push_back(spare);
    }
}

}  // namespace

void pass_through_bulk(Board& board, const Network& network, Dice dice, Workers& workers) {
    if (std::ranges::none_of(network.pools, &Pool::has_bulk)) return;
    std::vector<Trades> offers(board.trays().size());
    workers.for_each(offers.size(), trays_worth_sharing, [&](std::size_t index) {
        if (Tray* tray = board.trays()[index]; tray->moves) offers[index] = offers_of(board, network, tray);
    });
    Trades trades;
    for (const auto& [bulk, offer] : offers | std::views::join) {
        append(trades[bulk].spares, offer.spares);
        append(trades[bulk].gaps, offer.gaps);
        append(trades[bulk].surface, offer.surface);
    }
    for (const auto& [bulk, trade] : trades) settle(board, trade, dice);
}

}  // namespace scree::flow
