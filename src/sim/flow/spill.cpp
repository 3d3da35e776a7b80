#include <deque>
#include "sim/flow/mender.hpp"

namespace scree::flow {

namespace {

/// Spreads through liquid, and then out over the vacancies around it.
class Flood {
public:
    Flood(const Board& board, Spot start) : board_(board), crowded_{start} {
        start.tray->crowded[start.local.y] &= ~bit(start.local.x);
        std::vector<Span> pending;
        flood(
            board.tiles(), {start.tray->tile, start.local.y, bit(start.local.x)}, pending,
            [&](const Span& offer) { return take(offer); }, [] { return false; });
        std::ranges::stable_sort(vacancies_, {}, [&](const Spot& spot) {
            return std::pair(-spot.cell().y, std::abs(spot.cell().x - start.cell().x));
        });
    }

    /// The cells of the liquid that have spares.
    std::span<const Spot> crowded() const { return crowded_; }

    /// The lowest of those at its edge first, and then a layer at a time.
    std::optional<Spot> take_vacancy() {
        if (vacancies_.empty()) return std::nullopt;
        const Spot spot = vacancies_.front();
        vacancies_.pop_front();
        for (const Point step : four_neighbors)
            if (const Spot next{board_.find(chunk_of(spot.cell() + step)), within_chunk(spot.cell() + step)};
                next.is_vacant())
                add_vacancies(*next.tray, next.local.y, bit(next.local.x));
        return spot;
    }

private:
    Mask take(const Span& offer) {
        Tray* tray = board_.find(offer.tile->position);
        if (tray == nullptr) return 0;
        const int y = offer.y;
        const Mask liquid = runs_through(offer.cells, tray->taken[y] & ~tray->flooded[y]);
        tray->flooded[y] |= liquid;
        add_vacancies(*tray, y, (offer.cells | liquid << 1 | liquid >> 1) & tray->vacancies(y));
        for_each_bit(liquid & tray->crowded[y], [&](int x) { crowded_.push_back({tray, {x, y}}); });
        return liquid;
    }

    void add_vacancies(Tray& tray, int y, Mask cells) {
        for_each_bit(cells & ~tray.flooded[y], [&](int x) { vacancies_.push_back({&tray, {x, y}}); });
        tray.flooded[y] |= cells;
    }

    const Board& board_;
    std::vector<Spot> crowded_;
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
