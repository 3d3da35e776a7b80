#include "app/panels/status_line.hpp"

#include <fmt/format.h>

#include "app/display_text.hpp"
#include "scree/stress/stress.hpp"
#include "scree/world/pressures.hpp"

namespace scree {

namespace {

std::string describe_cell(const World& world, Point cell, ViewMode mode) {
    const Atom atom = world.grid.get(cell);
    std::string place = fmt::format("{}, {}", cell.x, cell.y);
    if (const float speed = length(world.air.wind_at(cell)) * ticks_per_second; speed >= 1)
        place = fmt::format("wind {:.0f}   {}", speed, place);
    if (const float pressure = pressure_at(world, cell); std::abs(pressure) >= 0.5F)
        place = fmt::format("{:+.0f} kPa   {}", pressure, place);
    if (atom.material == empty_id) return place;
    // Stress takes a solve, so it is only worked out in its own view.
    if (const Material& material = (*world.materials)[atom.material];
        mode == ViewMode::Stress && material.is_solid() && !material.indestructible)
        place = fmt::format("{:.0f} of {:.0f} kPa   {}",
                            measure_stresses(world, Rect::sized(cell, {1, 1}), 1, StressDetail::Quick)[here],
                            material.tensile_strength * strength_left(material, atom.heat), place);
    return fmt::format("{}{}   {:.0f} °C   {}",
                       atom.mode() == Mode::Burning ? "burning "
                       : atom.mode() == Mode::Live  ? "live "
                                                    : "",
                       display_name((*world.materials)[atom.material].name), to_celsius(atom.heat), place);
}

}  // namespace

const std::string& StatusLine::text(std::optional<Point> hovered, bool is_touch_layout) {
    if (!game_.is_busy()) text_ = compose(hovered, is_touch_layout);
    return text_;
}

std::string StatusLine::news() const {
    for (const Storage::Write& job : storage_.writes())
        if (job.progress > 0) return fmt::format("Encoding the GIF: {:.0f}%", 100 * job.progress);
    if (!autosaver_.failure().empty()) return "Your work cannot be saved";
    if (gif_.is_recording()) return fmt::format("Recording a GIF: {} frames", gif_.frames());
    if (const auto& playback = game_.playback(); playback && !playback->is_over())
        return fmt::format("Playing a recording: {} left", clock_of(playback->ticks_left()));
    return "";
}

std::string StatusLine::compose(std::optional<Point> hovered, bool is_touch_layout) const {
    if (std::string report = news(); !report.empty()) return report;
    if (hovered && game_.world().grid.bounds().contains(*hovered))
        return describe_cell(game_.world(), *hovered, view_.mode);
    if (is_touch_layout) return "";
    return fmt::format("{}: {}", tool(editor_.toolbox.chosen).name, display_name(editor_.brush.material));
}

}  // namespace scree
