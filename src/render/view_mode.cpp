#include "scree/render/view_mode.hpp"
#include "scree/stress/stress.hpp"
#include "scree/world/pressures.hpp"

namespace scree {

namespace {

constexpr float levels_per_step = 254.0F / 4;

class FieldSampler {
public:
    FieldSampler(const World& world, Rect area, int stride)
        : world_(world),
          bands_(world.materials->bands()),
          area_(area),
          stride_(stride),
          values_({area.width() / stride, area.height() / stride}) {
        std::ranges::fill(values_.values(), none);
    }

    Bitmap levels(const Legend& legend) const {
        Bitmap levels(values_.size());
        std::ranges::transform(values_.values(), levels.values().begin(), [&](float value) {
            return value == none ? std::uint8_t{0} : legend.level_of(value);
        });
        return levels;
    }

    void take_temperatures() {
        for_each_atom([&](const Atom& atom) { return static_cast<float>(to_celsius(atom.heat)); });
        for (const Particle& each : world_.particles)
            set(cell_at(each.position), static_cast<float>(to_celsius(each.atom.heat)));
    }

    void take_speeds() {
        for_each_atom([&](const Atom& atom) {
            if (atom.has_current()) return length(atom.extras.current.velocity()) * ticks_per_second;
            return bands_.is_loose(atom.material) && atom.fall > fall::resting
                       ? fall::speed_of(atom.fall) * ticks_per_second
                       : 0;
        });

        for (const Body& body : world_.bodies)
            body.footprint.clipped_to(area_).for_each([&](Point cell) {
                if (body.covers(cell)) set(cell, length(body.velocity_at(center_of(cell))) * ticks_per_second);
            });
        for (const Particle& each : world_.particles)
            set(cell_at(each.position), length(each.velocity) * ticks_per_second);
    }

    void take_pressures() {
        const Raster<float> pressures = measure_pressures(world_, area_, stride_);
        values_.bounds().for_each([&](Point at) {
            const MaterialId id = world_.grid.material(cell_of(at));
            if (bands_.is_airy(id) || bands_.is_liquid(id)) values_[at] = pressures[at];
        });
    }

    void take_stresses() {
        const Raster<float> stresses = measure_stresses(world_, area_, stride_, StressDetail::Quick);
        values_.bounds().for_each([&](Point at) {
            if (bands_.solids.contains(world_.grid.material(cell_of(at)))) values_[at] = stresses[at];
        });
    }

    void take_wind() {
        values_.bounds().for_each([&](Point at) {
            if (bands_.is_airy(world_.grid.material(cell_of(at))))
                values_[at] = length(world_.air.wind_at(cell_of(at))) * ticks_per_second;
        });
    }

private:
    static constexpr float none = -1e9F;

    Point cell_of(Point at) const { return area_.corner() + at * stride_; }

    void set(Point cell, float value) {
        if (area_.contains(cell))
            values_[{(cell.x - area_.left) / stride_, (cell.y - area_.top) / stride_}] = value;
    }
    template <class Measure>
    void for_each_atom(Measure measure) {
        values_.bounds().for_each([&](Point at) {
            if (world_.grid.material(cell_of(at)) != empty_id)
                values_[at] = measure(world_.grid.get(cell_of(at)));
        });
    }

    const World& world_;
    const Bands& bands_;
    Rect area_;
    int stride_;
    Raster<float> values_;
};

}  // namespace

std::uint8_t Legend::level_of(float value) const {
    std::size_t step = 0;
    while (step + 2 < values.size() && value > values[step + 1]) ++step;
    const float within = std::clamp((value - values[step]) / (values[step + 1] - values[step]), 0.0F, 1.0F);
    return static_cast<std::uint8_t>(1 + (static_cast<float>(step) + within) * levels_per_step);
}

Color Legend::color_at(int level) const {
    const float along = static_cast<float>(std::max(level, 1) - 1) / levels_per_step;
    const int step = std::min(static_cast<int>(along), 3);
    return mixed(colors[step], colors[step + 1], along - static_cast<float>(step));
}

Bitmap measure_field(const World& world, ViewMode mode, Rect area, int stride) {
    FieldSampler sampler(world, area, stride);
    if (mode == ViewMode::Temperature) sampler.take_temperatures();
    if (mode == ViewMode::Velocity) sampler.take_speeds();
    if (mode == ViewMode::Pressure) sampler.take_pressures();
    if (mode == ViewMode::Wind) sampler.take_wind();
    if (mode == ViewMode::Stress) sampler.take_stresses();
    return sampler.levels(legend_of(mode));
}

}  // namespace scree
