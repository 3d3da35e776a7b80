#include "scree/world/pressures.hpp"

namespace scree {

namespace {

float liquid_weight(const World& world, Point cell) {
    const MaterialId id = world.grid.material(cell);
    return world.materials->bands().is_liquid(id) && world.grid.fall(cell) < fall::slowest
               ? (*world.materials)[id].mass() * gravity
               : 0;
}

class Barometer {
public:
    Barometer(const World& world, Rect area, int stride)
        : world_(world),
          bands_(world.materials->bands()),
          area_(area),
          stride_(stride),
          values_({area.width() / stride, area.height() / stride}),
          is_known_(values_.size()) {}

    Raster<float> run() {
        take_wind();
        take_chambers();
        take_gauges();
        take_still_liquid();
        for (float& value : values_.values()) value *= kilopascals_per_unit;
        return std::move(values_);
    }

private:
    Point cell_of(Point at) const { return area_.corner() + at * stride_; }
    bool is_airy(Point cell) const { return bands_.is_airy(world_.grid.material(cell)); }

    /// `visit` gets each sample's place and its cell.
    void for_each_sample(Rect cells, auto visit) const {
        const Rect part = cells.clipped_to(area_);
        const auto first_at = [&](int offset) { return (offset + stride_ - 1) / stride_; };
        const Rect samples{first_at(part.left - area_.left), first_at(part.top - area_.top),
                           first_at(part.right - area_.left), first_at(part.bottom - area_.top)};
        if (!part.empty())
            samples.clipped_to(values_.bounds()).for_each([&](Point at) { visit(at, cell_of(at)); });
    }

    static Rect cells_of(Point chunk) { return Rect::sized(chunk * chunk_size, {chunk_size, chunk_size}); }

    void take_chambers() {
        for (const Chamber& chamber : world_.air.chambers)
            for (const Chamber::Part& part : chamber.parts)
                for_each_sample(cells_of(part.chunk), [&](Point at, Point cell) {
                    if (has_bit(part.cells[within_chunk(cell).y], within_chunk(cell).x) && is_airy(cell))
                        values_[at] = chamber.pressure;
                });
    }

    void take_wind() {
        for (const WindChunk& chunk : world_.air.wind)
            for_each_sample(cells_of(chunk.position), [&](Point at, Point cell) {
                if (const Breeze* breeze = chunk.breeze_at(cell); breeze != nullptr && is_airy(cell))
                    values_[at] = breeze->pressure * density_of_air;
            });
    }

    void take_gauges() {
        for (const Gauge& gauge : world_.gauges)
            for_each_sample(gauge.square, [&](Point at, Point cell) {
                if (!has_bit(gauge.cells, (cell.y & 3) * 4 + (cell.x & 3)) ||
                    (weight_of(cell) == 0 && !is_in_bubble(cell)))
                    return;
                const float depth =
                    center_of(cell).y - static_cast<float>(gauge.square.top + gauge.square.bottom) / 2;
                values_[at] = gauge.pressure + weight_of(cell) * depth;
                is_known_[at] = 1;
            });
    }

    bool is_in_bubble(Point cell) const {
        return is_airy(cell) && (weight_of(cell + above) > 0 || weight_of(cell + above * 2) > 0);
    }

    float weight_of(Point cell) const { return liquid_weight(world_, cell); }

    /// Down from each surface, and then sideways and up to whatever is under a lid.
    void take_still_liquid() {
        StaticPressures columns(world_);
        std::vector<Point> known;
        const auto follow = [&](Point from, Point at) {
            if (!values_.bounds().contains(at) || is_known_[at] != 0 || weight_of(cell_of(at)) == 0) return;
            values_[at] =
                values_[from] + static_cast<float>((at.y - from.y) * stride_) * weight_of(cell_of(at));
            is_known_[at] = 1;
            known.push_back(at);
        };
        values_.bounds().for_each([&](Point at) {
            if (is_known_[at] != 0 || weight_of(cell_of(at)) == 0) return;
            if (at.y > 0 && weight_of(cell_of(at + above)) > 0) {
                if (is_known_[at + above] != 0) follow(at + above, at);
            } else if (const std::optional<float> pressure = columns.over(cell_of(at))) {
                values_[at] = *pressure + weight_of(cell_of(at)) / 2;
                is_known_[at] = 1;
                known.push_back(at);
            }
        });
        for (std::size_t next = 0; next < known.size();) {
            const Point from = known[next++];
            for (const Point offset : four_neighbors) follow(from, from + offset);
        }
    }

    const World& world_;
    const Bands& bands_;
    Rect area_;
    int stride_;
    Raster<float> values_;
    Bitmap is_known_;
};

}  // namespace

Raster<float> measure_pressures(const World& world, Rect area, int stride) {
    return Barometer(world, area, stride).run();
}

float pressure_at(const World& world, Point cell) {
    // Liquid under a lid has its pressure from a surface to one side.
    const int reach = world.materials->bands().is_liquid(world.grid.material(cell)) ? chunk_size : 0;
    const Rect area = Rect::sized(cell, {1, 1}).grown(reach).clipped_to(world.grid.bounds());
    return measure_pressures(world, area)[cell - area.corner()];
}

float StaticPressures::at(Point cell) {
    const float weight = liquid_weight(world_, cell);
    const std::optional<float> pressure = weight > 0 ? over(cell) : in_air(cell);
    return pressure ? (*pressure + weight / 2) * kilopascals_per_unit : 0;
}

float StaticPressures::in_air(Point cell) {
    const std::vector<Chamber>& chambers = world_.air.chambers;
    if (!finder_) {
        finder_.emplace();
        for (std::size_t index = 0; index < chambers.size(); ++index) finder_->add(index, chambers[index].box);
    }
    for (const std::size_t index : finder_->candidates(cell))
        if (chambers[index].contains(cell)) return chambers[index].pressure;
    return 0;
}

std::optional<float> StaticPressures::over(Point cell) {
    constexpr int rows_between_marks = 16;
    // The walk goes up to the surface or to a mark, and the sum comes down, so that marks do not change its
    // rounding.
    const auto key_of = [&](int y) { return cell.x * Grid::largest_side + y; };
    const auto is_mark = [&](int y) { return y % rows_between_marks == 0 && marks_.contains(key_of(y)); };
    int y = cell.y;
    while (!is_mark(y) && y > 0 && liquid_weight(world_, {cell.x, y - 1}) > 0) --y;
    const Point lid{cell.x, y - 1};
    std::optional<float> pressure;
    if (is_mark(y))
        pressure = marks_.at(key_of(y));
    else if (y == 0 || world_.materials->bands().is_airy(world_.grid.material(lid)))
        pressure = in_air(lid);
    for (; y < cell.y; ++y) {
        if (y % rows_between_marks == 0) marks_.emplace(key_of(y), pressure);
        if (pressure) *pressure += liquid_weight(world_, {cell.x, y});
    }
    return pressure;
}

}  // namespace scree
