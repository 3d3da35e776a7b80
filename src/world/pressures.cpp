#include "scree/world/pressures.hpp"

namespace scree {

namespace {

float liquid_weight(const Matter& matter, Point cell) {
    const MaterialId id = matter.grid.material(cell);
    return matter.materials->bands().is_liquid(id) && matter.grid.fall(cell) < fall::slowest
               ? (*matter.materials)[id].mass() * gravity
               : 0;
}

class PressureSampler {
public:
    PressureSampler(const World& world, Rect area, int stride)
        : world_(world),
          bands_(world.materials->bands()),
          area_(area),
          stride_(stride),
          values_({area.width() / stride, area.height() / stride}) {}

    Raster<float> run() {
        take_wind();
        take_chambers();
        take_liquid();
        for (float& value : values_.values()) value *= kilopascals_per_unit;
        return std::move(values_);
    }

private:
    Point cell_of(Point at) const { return area_.corner() + at * stride_; }
    bool is_airy(Point cell) const { return bands_.is_airy(world_.grid.material(cell)); }

    /// Calls `visit` with the raster position and the grid cell of each sample within `cells`.
    void for_each_sample(Rect cells, auto visit) const {
        const Rect part = cells.clipped_to(area_);
        const auto first_at = [&](int offset) { return (offset + stride_ - 1) / stride_; };
        const Rect samples{first_at(part.left - area_.left), first_at(part.top - area_.top),
                           first_at(part.right - area_.left), first_at(part.bottom - area_.top)};
        if (!part.empty())
            samples.clipped_to(values_.bounds()).for_each([&](Point at) { visit(at, cell_of(at)); });
    }

    void take_chambers() {
        for (const Chamber& chamber : world_.air.chambers)
            for (const Chamber::Part& part : chamber.parts)
                for_each_sample(area_of_chunk(part.chunk), [&](Point at, Point cell) {
                    if (has_bit(part.cells[within_chunk(cell).y], within_chunk(cell).x) && is_airy(cell))
                        values_[at] = chamber.pressure;
                });
    }

    void take_wind() {
        for (const WindChunk& chunk : world_.air.wind)
            for_each_sample(area_of_chunk(chunk.position), [&](Point at, Point cell) {
                if (const AirCell* air_cell = chunk.air_cell_at(cell); air_cell != nullptr && is_airy(cell))
                    values_[at] = air_cell->pressure * density_of_air;
            });
    }

    void take_liquid() {
        Pressures pressures(world_, world_.air, world_.liquid);
        for_each_sample(area_, [&](Point at, Point cell) {
            if (liquid_weight(world_, cell) > 0) values_[at] = pressures.at(cell);
        });
    }

    const World& world_;
    const Bands& bands_;
    Rect area_;
    int stride_;
    Raster<float> values_;
};

}  // namespace

Raster<float> measure_pressures(const World& world, Rect area, int stride) {
    return PressureSampler(world, area, stride).run();
}

float pressure_at(const World& world, Point cell) {
    return measure_pressures(world, Rect::sized(cell, {1, 1}))[here];
}

float Pressures::at(Point cell) {
    const float weight = liquid_weight(matter_, cell);
    if (weight == 0) return in_air(cell);
    const LiquidChunk* solved = liquid_.find(chunk_of(cell));
    if (solved == nullptr) return under_column(cell) + weight / 2;
    constexpr float middle = (LiquidChunk::block_size - 1) / 2.0F;
    const float depth = static_cast<float>(cell.y % LiquidChunk::block_size) - middle;
    return std::max(-atmosphere, solved->pressure_around(cell) + weight * depth);
}

float Pressures::in_air(Point cell) {
    const std::vector<Chamber>& chambers = air_.chambers;
    if (!finder_) {
        finder_.emplace();
        for (std::size_t index = 0; index < chambers.size(); ++index) finder_->add(index, chambers[index].box);
    }
    for (const std::size_t index : finder_->candidates(cell))
        if (chambers[index].contains(cell)) return chambers[index].pressure;
    return 0;
}

/// Returns the hydrostatic pressure of the liquid straight above a cell. It serves for liquid that has never
/// been solved, because no tick has run or the GPU engine runs it.
float Pressures::under_column(Point cell) {
    constexpr int rows_between_cached = 16;
    // The walk goes up to the surface or to a cached row, and the sum then runs downward, so that the cache
    // does not change its rounding.
    const auto key_of = [&](int y) { return cell.x * Grid::largest_side + y; };
    const auto is_cached = [&](int y) {
        return y % rows_between_cached == 0 && cached_pressures_.contains(key_of(y));
    };
    int y = cell.y;
    while (!is_cached(y) && y > 0 && liquid_weight(matter_, {cell.x, y - 1}) > 0) --y;
    float pressure = is_cached(y) ? cached_pressures_.at(key_of(y)) : in_air({cell.x, y - 1});
    for (; y < cell.y; ++y) {
        if (y % rows_between_cached == 0) cached_pressures_.emplace(key_of(y), pressure);
        pressure += liquid_weight(matter_, {cell.x, y});
    }
    return pressure;
}

}  // namespace scree
