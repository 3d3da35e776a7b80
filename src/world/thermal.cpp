#include "world/thermal.hpp"

#include <cmath>

namespace scree {
namespace {

/// The limit on volumetric heat capacity, in J/(cm³ K).
constexpr double greatest_capacity = 5;
constexpr double conductance_scale = 1 << 12;
constexpr double responsiveness_scale = (1 << Thermal::share_bits) / conductance_scale;

/// Returns the volumetric heat capacity, in J/(cm³ K). The lower clamp gives a gas far more than a real one
/// has, because otherwise flames and steam could warm nothing.
double capacity_of(const Material& material) {
    return std::clamp(material.density * material.heat_capacity * 1e-6, 0.6, greatest_capacity);
}

/// Returns the conductance of a cell's face, in J/(cm³ K) per tick. Real conductivities span four orders of
/// magnitude. The square root keeps their order, and lets all of them show within seconds.
double conductance_of(const Material& material) {
    // Explicit diffusion oscillates if a face passes more than a quarter of a difference in a tick.
    constexpr double stable_share = 0.22;
    const double compressed = 0.17 * std::sqrt(material.conductivity);
    const double capacity = material.thermostat ? greatest_capacity : capacity_of(material);
    return std::min(compressed, stable_share * capacity);
}

std::int16_t scaled(double value, double scale) {
    return static_cast<std::int16_t>(std::lround(value * scale));
}

}  // namespace

Thermal thermal_figures(const Material& material) {
    // The air is one endless reservoir at the weather's temperature, which draws heat slowly from what it
    // touches.
    constexpr double air_conductance = 0.003;
    if (material.behavior == Behavior::Empty)
        return {.conductance = scaled(air_conductance, conductance_scale)};

    Thermal thermal{.conductance = scaled(conductance_of(material), conductance_scale)};
    thermal.idle_responsiveness =
        scaled(1 / (material.thermostat ? greatest_capacity : capacity_of(material)), responsiveness_scale);
    if (!material.thermostat) thermal.responsiveness = thermal.idle_responsiveness;
    if (material.indestructible) return thermal;

    if (material.when_hot) thermal.hottest = material.when_hot->at;
    if (material.burning.ignites_at) thermal.hottest = std::min(thermal.hottest, *material.burning.ignites_at);
    // The freezing point of a melt that remembers its origin depends on the atom, so every such atom must be
    // checked.
    if (material.when_cold)
        thermal.coldest = material.when_cold->remembers ? Heat{INT16_MAX} : material.when_cold->at;
    return thermal;
}

}  // namespace scree
