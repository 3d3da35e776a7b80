#include "sim/flow/board.hpp"
#include "sim/flow/tuning.hpp"

namespace scree::flow {

void Board::lay_out(const Network& network) {
    const auto moves = [&](const Tile* tile) {
        return std::ranges::any_of(network.nodes_of(*tile), &Node::moves);
    };
    std::vector<const Tile*> moving;
    std::ranges::copy_if(tiles_.wet(), std::back_inserter(moving), moves);
    Rect box;
    for (const Tile* tile : moving) {
        const Rect around = Rect::sized(tile->position, {1, 1}).grown(1);
        box = box.empty() ? around : box.joined(around);
    }
    corner_ = box.corner();
    by_position_ = Raster<Tray*>(box.size());
    trays_.clear();
    for (const Tile* tile : moving) {
        Rect::sized(tile->position, {1, 1}).grown(1).for_each([&](Point position) {
            if (find(position) != nullptr) return;
            Tray& tray = trays_.size() < stock_.size() ? stock_[trays_.size()] : stock_.emplace_back();
            tray.tile = tiles_.find(position);
            tray.moves = false;
            trays_.push_back(by_position_[position - corner_] = &tray);
        });
        find(tile->position)->moves = true;
    }
    std::ranges::sort(trays_, {}, [](const Tray* tray) { return by_column(tray->tile->position); });
    for (int index = 0; Tray * tray : trays_) tray->first_parcel = index++ * chunk_area;

    strips_.clear();
    for (auto first = trays_.begin(); first != trays_.end();) {
        const int column = (*first)->tile->position.x;
        const auto end = std::find_if(first, trays_.end(),
                                      [&](const Tray* tray) { return tray->tile->position.x != column; });
        strips_.emplace_back(std::exchange(first, end), end);
    }
    // It never shrinks, since growing it again would clear it.
    parcels_.resize(std::max(parcels_.size(), first_stray()));
    strays_.clear();
}

/// Every third strip at a time. Whichever side of a seam goes first has an edge, so the order is by chance.
void Board::for_each_strip(Workers& workers, Dice& dice,
                           const std::function<void(Strip, std::size_t)>& job) const {
    constexpr int apart = 3;
    const int first = dice.pick(apart);
    const int way = dice.side();
    for (int turn = 0; turn < apart; ++turn) {
        std::vector<std::size_t> chosen;
        for (std::size_t index = 0; index < strips_.size(); ++index)
            if ((strips_[index].front()->tile->position.x + first + way * turn) % apart == 0)
                chosen.push_back(index);
        workers.for_each(chosen.size(), trays_.size() < trays_worth_sharing ? SIZE_MAX : 2,
                         [&](std::size_t index) { job(strips_[chosen[index]], chosen[index]); });
    }
}

Mover Board::add_stray(const Atom& atom, Vec2 velocity) {
    const Current current = Current::at(velocity);
    const std::size_t index = first_stray() + strays_.size();
    strays_.push_back(atom);
    parcels_.resize(std::max(parcels_.size(), index + 1));
    parcels_[index] = {current.speed_x, current.speed_y, atom.material, Parcel::is_cargo};
    return Mover(static_cast<int>(index));
}

Atom Board::atom_of(Mover mover) const {
    const Parcel& packed = parcel(mover);
    Atom atom{.material = packed.material, .shade = packed.shade, .heat = packed.heat};
    if (const std::size_t tray = mover.parcel() / chunk_area; packed.shade == Parcel::is_cargo)
        atom =
            tray < trays_.size() ? trays_[tray]->cargo[packed.heat] : strays_[mover.parcel() - first_stray()];
    if (packed.material != empty_id)
        atom.set_current({packed.speed_x, packed.speed_y, static_cast<std::int8_t>(mover.lead().x),
                          static_cast<std::int8_t>(mover.lead().y)});
    return atom;
}

}  // namespace scree::flow
