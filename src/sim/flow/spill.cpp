#include <deque>
#include "sim/flow/mender.hpp"

namespace scree::flow {

namespace {

/// Spreads through liquid, and then out over the vacancies around it.
class Flood {
public:
    Flood(const Board& board, Spot start) : board_(board), crowded_{start} {
        for (reach(start); !liquid_.empty();) {
            const Spot spot = liquid_.back();
            liquid_.pop_back();
            if (spot.is(&Tray::crowded) && spot.cell() != start.cell()) crowded_.push_back(spot);
            reach_around(spot);
        }
        std::ranges::stable_sort(vacancies_, std::greater(), [](const Spot& spot) { return spot.cell().y; });
    }

    /// The cells of the liquid that have spares.
    std::span<const Spot> crowded() const { return crowded_; }

    /// The lowest of those at its edge first, and then a layer at a time.
    std::optional<Spot> take_vacancy() {
        if (vacancies_.empty()) return std::nullopt;
        const Spot spot = vacancies_.front();
        vacancies_.pop_front();
        reach_around(spot, true);
        return spot;
    }

private:
    void reach(Spot spot) {
        if (!spot.is_open() || spot.is(&Tray::flooded)) return;
        spot.tray->flooded[spot.local.y] |= bit(spot.local.x);
        spot.is_taken() ? liquid_.push_back(spot) : vacancies_.push_back(spot);
    }

    void reach_around(Spot spot, bool only_vacancies = false) {
        for (const Point step : four_neighbors) {
            const Point local = spot.local + step;
            const Spot next = chunk_of(local) == here
                                  ? Spot{spot.tray, local}
                                  : Spot{board_.find(chunk_of(spot.cell() + step)), within_chunk(local)};
            if (!only_vacancies || next.is_vacant()) reach(next);
        }
    }

    const Board& board_;
    std::vector<Spot> crowded_;
    std::vector<Spot> liquid_;
    std::deque<Spot> vacancies_;
};

}  // namespace

std::vector<Spare> spill(const Board& board, std::vector<Spare> spares) {
    const auto spot_of = [&](const Spare& spare) {
        return Spot{board.find(chunk_of(spare.cell)), within_chunk(spare.cell)};
    };
    const auto cell_of = [](const Spare& spare) { return std::pair(spare.cell.y, spare.cell.x); };
    std::ranges::stable_sort(spares, {}, cell_of);
    for (const Spare& spare : spares)
        spot_of(spare).tray->crowded[within_chunk(spare.cell).y] |= bit(within_chunk(spare.cell).x);
    std::vector<Spare> homeless;
    for (const Spare& first : spares) {
        if (!spot_of(first).is(&Tray::crowded)) continue;
        Flood flood(board, spot_of(first));
        for (const Spot spot : flood.crowded()) {
            spot.tray->crowded[spot.local.y] &= ~bit(spot.local.x);
            for (const Spare& spare :
                 std::ranges::equal_range(spares, std::pair(spot.cell().y, spot.cell().x), {}, cell_of)) {
                const std::optional<Spot> vacancy = flood.take_vacancy();
                vacancy ? vacancy->fill(spare.mover) : homeless.push_back(spare);
            }
        }
    }
    return homeless;
}

}  // namespace scree::flow
