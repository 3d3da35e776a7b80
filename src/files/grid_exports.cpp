#include <fmt/format.h>
#include <stb_image_write.h>

#include <algorithm>

#include "scree/files/exports.hpp"

namespace scree {
namespace {

/// Hands over each row of atoms in turn, with the particles laid over it.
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
    file.flush();
}

std::string csv_field(const std::string& text) {
    if (text.find_first_of(",\"\r\n") == std::string::npos) return text;
    std::string quoted = "\"";
    for (const char letter : text) quoted.append(letter == '"' ? 2 : 1, letter);
    return quoted + '"';
}

}  // namespace

void write_cells(const World& world, OutputFile& file) {
    std::array<std::string, 256> fields;
    for (const MaterialId id : world.materials->listed()) fields[id] = csv_field((*world.materials)[id].name);
    write_csv(world, file, [&](const Atom& atom) -> const std::string& { return fields[atom.material]; });
}

void write_temperatures(const World& world, OutputFile& file) {
    write_csv(world, file, [](const Atom& atom) { return fmt::format("{}", to_celsius(atom.heat)); });
}

void write_png(const World& world, OutputFile& file) {
    const Point size = world.grid.size();
    std::vector<std::uint8_t> pixels;
    pixels.reserve(std::size_t{4} * size.x * size.y);
    for_each_row(world, [&](const std::vector<Atom>& row) {
        for (const Atom& atom : row) {
            const auto& [first, second] = (*world.materials)[atom.material].colors;
            const auto mix = [&](int a, int b) {
                return static_cast<std::uint8_t>(a + (b - a) * atom.shade / 255);
            };
            if (atom.material == empty_id)
                pixels.insert(pixels.end(), 4, 0);
            else
                pixels.insert(pixels.end(), {mix(first.red, second.red), mix(first.green, second.green),
                                             mix(first.blue, second.blue), 255});
        }
    });

    std::string encoded;
    const auto append = [](void* target, void* bytes, int count) {
        static_cast<std::string*>(target)->append(static_cast<const char*>(bytes), count);
    };
    if (stbi_write_png_to_func(append, &encoded, size.x, size.y, 4, pixels.data(), 4 * size.x) == 0)
        throw std::bad_alloc();
    file.write(encoded);
    file.flush();
}

}  // namespace scree
