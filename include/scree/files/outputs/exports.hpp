#pragma once

#include <string>

#include "scree/files/disk.hpp"
#include "scree/game/sandbox.hpp"
#include "scree/game/trace.hpp"

namespace scree {

/// Returns the report of a sandbox's state as one line of JSON, with its line end.
std::string report_line(const Sandbox& sandbox);

std::string trace_line(const AtomEvent& event);
std::string materials_as_json(std::span<const Material* const> materials);
std::string materials_as_text(std::span<const Material* const> materials, bool has_headings);

// These export the whole grid. A particle shows in the cell that it is passing, if that cell is empty.
void write_cells(const World& world, OutputFile& file);
void write_temperatures(const World& world, OutputFile& file);
void write_pressures(const World& world, OutputFile& file);
/// Writes the greatest tensile stress in each cell as CSV, in kPa. It is 0 where there is no solid.
void write_stresses(const World& world, OutputFile& file);
void write_png(const World& world, OutputFile& file);

}  // namespace scree
