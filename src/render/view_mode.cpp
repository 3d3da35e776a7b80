#include "scree/render/view_mode.hpp"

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

    /// Down from each open surface, and then sideways and up to whatever is under a lid.
    void take_pressures() {
        std::vector<Point> known;
        for (int x = 0; x < values_.size().x; ++x) {
            float pressure = weight_above(cell_of({x, 0}));
            for (Point at{x, 0}; at.y < values_.size().y; ++at.y) {
                if (weight_at(at) == 0) pressure = bands_.is_airy(world_.grid.material(cell_of(at))) ? 0 : none;
                if (weight_at(at) == 0 || pressure == none) continue;
                values_[at] = pressure += weight_at(at);
                known.push_back(at);
            }
        }
        for (std::size_t next = 0; next < known.size(); ++next) {
            for (const Point offset : four_neighbors) {
                const Point at = known[next] + offset;
                if (!values_.bounds().contains(at) || values_[at] != none || weight_at(at) == 0) continue;
                values_[at] = values_[known[next]] + static_cast<float>(offset.y) * weight_at(at);
                known.push_back(at);
            }
        }
    }

private:
    static constexpr float none = -1e9F;

    Point cell_of(Point at) const { return area_.corner() + at * stride_; }
    float weight_of(Point cell) const {
        const MaterialId id = world_.grid.material(cell);
        return bands_.is_liquid(id) && world_.grid.fall(cell) < fall::slowest ? (*world_.materials)[id].mass()
                                                                              : 0;
    }
    float weight_at(Point at) const { return weight_of(cell_of(at)) * static_cast<float>(stride_); }
    float weight_above(Point cell) const {
        float weight = 0;
        for (; cell.y > 0 && weight_of(cell + above) > 0; --cell.y) weight += weight_of(cell + above);
        return weight;
    }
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
    return sampler.levels(legend_of(mode));
}

}  // namespace scree
