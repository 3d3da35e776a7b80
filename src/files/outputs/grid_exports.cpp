#include <fmt/format.h>

#include <algorithm>

#include "files/pictures/color_code.hpp"
#include "scree/files/outputs/exports.hpp"
#include "scree/stress/stress.hpp"
#include "scree/world/pressures.hpp"

namespace scree {
namespace {

/// Calls `visit` with each row of atoms in turn, with the particles drawn into its empty cells.
template <class Visit>
void for_each_row(const World& world, Visit visit) {
    const Point size = world.grid.size();
    std::vector<std::vector<const Particle*>> flying(size.y);
    for (const Particle& particle : world.particles) {
        const Point cell = cell_at(particle.position);
        if (world.grid.bounds().contains(cell)) flying[cell.y].push_back(&particle);
    }
    std::vector<Atom> row(size.x);
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) row[x] = world.grid.get({x, y});
        for (const Particle* particle : flying[y]) {
            Atom& shown = row[cell_at(particle->position).x];
            if (shown.material == empty_id) shown = particle->atom;
        }
        visit(row);
    }
}

template <class Format>
void write_csv(const World& world, OutputFile& file, Format format) {
    std::string line;
    for_each_row(world, [&](const std::vector<Atom>& row) {
        line.clear();
        for (const Atom& atom : row) line.append(format(atom)).push_back(',');
        line.back() = '\n';
        file.write(line);
    });
}

std::string csv_field(std::string text) {
    // A spreadsheet takes text that starts with one of these for a formula, even in quotes. An apostrophe
    // prevents that.
    if (text.find_first_of("=+-@\t\r\n") == 0) text.insert(0, "'");
    if (text.find_first_of(",\"\r\n") == std::string::npos) return text;
    std::string quoted = "\"";
    for (const char letter : text) quoted.append(letter == '"' ? 2 : 1, letter);
    return quoted + '"';
}

/// Writes a number for each cell, to two decimal places.
void write_field(const World& world, const Raster<float>& field, OutputFile& file) {
    auto next = field.values().begin();
    // Adding zero turns -0 into 0.
    write_csv(world, file,
              [&](const Atom& /*atom*/) { return fmt::format("{}", std::round(*next++ * 100.0) / 100 + 0); });
}

}  // namespace

void write_cells(const World& world, OutputFile& file) {
    std::array<std::string, 256> fields;
    for (const MaterialId id : world.materials->listed()) fields[id] = csv_field((*world.materials)[id].name);
    write_csv(world, file, [&](const Atom& atom) -> const std::string& { return fields[atom.material]; });
}

void write_temperatures(const World& world, OutputFile& file) {
    write_csv(world, file, [&](const Atom& atom) {
        return fmt::format("{}", atom.material == empty_id ? world.air.weather.celsius : to_celsius(atom.heat));
    });
}

void write_pressures(const World& world, OutputFile& file) {
    write_field(world, measure_pressures(world, world.grid.bounds()), file);
}

void write_stresses(const World& world, OutputFile& file) {
    write_field(world, measure_stresses(world, world.grid.bounds(), 1, StressDetail::Exact), file);
}

void write_png(const World& world, OutputFile& file) {
    const ColorCode code(*world.materials->catalogue());
    Picture picture(world.grid.size());
    auto next = picture.values().begin();
    for_each_row(world, [&](const std::vector<Atom>& row) {
        for (const Atom& atom : row) *next++ = code.pixel_of(atom, *world.materials);
    });
    file.write(encode_png(picture));
}

}  // namespace scree
