#include "scree/world/air.hpp"

#include <map>
#include <utility>

namespace scree {

bool Chamber::contains(Point cell) const {
    if (!box.contains(cell)) return false;
    const auto part = std::ranges::find(parts, chunk_of(cell), &Part::chunk);
    return part != parts.end() && has_bit(part->cells[within_chunk(cell).y], within_chunk(cell).x);
}

std::optional<Chamber> Chamber::moved(const std::function<std::optional<Point>(Point)>& move) const {
    std::map<std::pair<int, int>, MaskSquare> squares;
    std::optional<Rect> bounds;
    int before = 0;
    int after = 0;
    for (const Part& part : parts)
        for (int y = 0; y < chunk_size; ++y)
            for_each_bit(part.cells[y], [&](int x) {
                ++before;
                const std::optional<Point> cell = move(part.chunk * chunk_size + Point{x, y});
                if (!cell) return;
                ++after;
                const Point local = within_chunk(*cell);
                squares[{chunk_of(*cell).x, chunk_of(*cell).y}][local.y] |= bit(local.x);
                const Rect square = Rect::sized(*cell, {1, 1});
                bounds = bounds.value_or(square).joined(square);
            });
    if (!bounds) return std::nullopt;

    Chamber result = *this;
    result.parts.clear();
    for (const auto& [chunk, cells] : squares) result.parts.push_back({{chunk.first, chunk.second}, cells});
    result.box = *bounds;
    if (after == before) return result;
    const double share = static_cast<double>(after) / before;
    result.gas = gas.times(share);
    result.volume = static_cast<int>(std::lround(volume * share));
    result.vapor_atoms = static_cast<int>(vapor_atoms * share);
    return result;
}

bool Air::is_still() const {
    return wind.empty() && gas_sources.empty() && gusts.empty() && redrawn.empty() &&
           std::ranges::none_of(chambers, &Chamber::is_changing);
}

const Chamber* Air::chamber_at(Point cell) const {
    const auto found = std::ranges::find_if(chambers, [&](const Chamber& each) { return each.contains(cell); });
    return found == chambers.end() ? nullptr : &*found;
}

const WindChunk* Air::wind_in(Point chunk) const {
    const auto found = first_record_from(wind, chunk);
    return found != wind.end() && found->position == chunk ? &*found : nullptr;
}

const AirCell* Air::air_cell_at(Point cell) const {
    const WindChunk* chunk = wind_in(chunk_of(cell));
    return chunk != nullptr ? chunk->air_cell_at(cell) : nullptr;
}

Vec2 Air::wind_at(Point cell) const {
    const AirCell* air_cell = air_cell_at(cell);
    return air_cell != nullptr ? air_cell->velocity_at(cell) : Vec2{};
}

bool Air::stirs(Rect box) const {
    const auto presses = [&](const Chamber& each) { return each.is_changing && each.box.overlaps(box); };
    return std::ranges::any_of(chambers, presses) || blows_at(box);
}

bool Air::blows_at(Rect box) const {
    const WindChunk* chunk = wind_in(chunk_of({(box.left + box.right) / 2, (box.top + box.bottom) / 2}));
    return chunk != nullptr && chunk->windy_blocks != 0;
}

}  // namespace scree
