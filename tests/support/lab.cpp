#include "support/lab.hpp"

#include <algorithm>
#include <sstream>

#include "scree/files/materials/material_file.hpp"
#include "scree/world/census.hpp"
#include "scree/world/validation.hpp"

namespace scree::test {
namespace {

constexpr auto legend = std::to_array<std::pair<char, std::string_view>>({{'.', "empty"},
                                                                          {'#', "wall"},
                                                                          {'s', "sand"},
                                                                          {'g', "gravel"},
                                                                          {'r', "rock"},
                                                                          {'w', "water"},
                                                                          {'o', "oil"},
                                                                          {'m', "methane"},
                                                                          {'c', "carbon_dioxide"},
                                                                          {'h', "hydrogen"},
                                                                          {'d', "sawdust"},
                                                                          {'q', "mercury"}});

Scene empty_scene(Point size, const Setup& setup) {
    return {.size = size, .seed = setup.seed, .edges = setup.edges};
}

}  // namespace

SharedCatalogue materials_with(std::string_view extra_toml) {
    static const SharedCatalogue usual = checked(builtin_library());
    if (extra_toml.empty()) return usual;
    MaterialLibrary library = builtin_library();
    parse_materials(extra_toml, "extra.toml", library);
    return checked(std::move(library), std::array{std::filesystem::path("extra.toml")});
}

std::optional<MaterialId> id_in(const World& world, const std::string& material) {
    return world.materials->find(world.materials->catalogue()->require(material, {"a test"}).name);
}

std::int64_t count_of(const World& world, const std::string& material) {
    return count_atoms(world)[id_in(world, material).value_or(empty_id)];
}

std::string tidy(std::string_view picture) {
    std::istringstream words{std::string(picture)};
    std::string rows;
    for (std::string row; words >> row;) rows += row + '\n';
    return rows;
}

Lab::Lab(Scene scene, const Setup& setup)
    : workers_(setup.threads), sandbox_(std::move(scene), materials_with(setup.materials), workers_) {}

Lab::Lab(Point size, const Setup& setup) : Lab(empty_scene(size, setup), setup) {}

Lab::Lab(std::string_view picture, const Setup& setup) : Lab(Point{2 * chunk_size, 2 * chunk_size}, setup) {
    const std::string rows = tidy(picture);
    const Point size{static_cast<int>(rows.find('\n')), static_cast<int>(std::ranges::count(rows, '\n'))};
    picture_area_ = Rect::sized({chunk_size - size.x / 2, chunk_size - size.y / 2}, size);
    box("wall", picture_area_.corner() - Point{1, 1}, size + Point{2, 2});
    Rect::sized({}, size).for_each([&](Point at) {
        const char letter = rows[at.y * (size.x + 1) + at.x];
        const auto* entry = std::ranges::find(legend, letter, [](const auto& each) { return each.first; });
        box(std::string(entry->second), picture_area_.corner() + at, {1, 1});
    });
}

float Lab::turn_within(int ticks, std::size_t body) {
    float turn = 0;
    for (; ticks > 0; --ticks) {
        const float before = world().bodies.at(body).motion.angle;
        turn += std::remainder(run(1).world().bodies.at(body).motion.angle - before, 360 * radians_per_degree);
    }
    return turn;
}

std::string Lab::picture() const {
    std::string rows;
    picture_area_.for_each([&](Point cell) {
        const auto* entry =
            std::ranges::find(legend, name_at(cell), [](const auto& each) { return each.second; });
        rows += entry == legend.end() ? '?' : entry->first;
        if (cell.x + 1 == picture_area_.right) rows += '\n';
    });
    return rows;
}

Lab& Lab::draw(const std::string& material, const Shape& shape, double fill) {
    sandbox_.perform(Draw{.patches = {{material, shape}}, .fill = fill});
    return *this;
}

Lab& Lab::hot_box(const std::string& material, Point corner, Point size, double celsius) {
    sandbox_.perform(Draw{.patches = {{material, Rect::sized(corner, size)}}, .temperature = celsius});
    return *this;
}

Lab& Lab::body(const std::string& material, Point corner, Point size, const BodyOptions& options) {
    sandbox_.perform(Draw{.patches = {{material, Rect::sized(corner, size)}}, .body = options});
    return *this;
}

Lab& Lab::cup(const std::string& material, Rect outside, int thickness) {
    const auto [left, top, right, bottom] = outside;
    sandbox_.perform(Draw{.patches = {{material, Rect{left, top, left + thickness, bottom}},
                                      {material, Rect{right - thickness, top, right, bottom}},
                                      {material, Rect{left, bottom - thickness, right, bottom}}},
                          .body = BodyOptions{}});
    return *this;
}

Lab& Lab::run(int ticks) {
    for (int done = 0; done < ticks; ++done) {
        sandbox_.tick();
        validate(world());
    }
    return *this;
}

bool Lab::settles_within(int most_ticks) {
    for (int done = 0; done < most_ticks && !sandbox_.at_rest(); ++done) run(1);
    return sandbox_.at_rest();
}

bool Lab::makes_within(const std::string& material, int most_ticks) {
    constexpr int ticks_between_counts = 4;
    for (int done = 0; done < most_ticks && count(material) == 0; done += ticks_between_counts)
        run(ticks_between_counts);
    return count(material) > 0;
}

std::string Lab::name_at(Point cell) const {
    return (*world().materials)[world().grid.material(cell)].name;
}

Counts Lab::counts() const {
    const auto atoms = count_atoms(world());
    Counts named;
    for (const MaterialId id : world().materials->listed())
        if (atoms[id] > 0) named[(*world().materials)[id].name] = atoms[id];
    return named;
}

std::int64_t Lab::count(const std::string& material) const {
    return count_of(world(), material);
}

std::uint64_t Lab::hash() const {
    return hash_of(sandbox_);
}

std::vector<Point> Lab::cells_of(const std::string& material) const {
    const std::optional<MaterialId> id = id_in(world(), material);
    std::vector<Point> cells;
    world().grid.bounds().for_each([&](Point cell) {
        if (world().grid.material(cell) == id) cells.push_back(cell);
    });
    return cells;
}

int Lab::count_in(const std::string& material, Rect area) const {
    const std::optional<MaterialId> id = id_in(world(), material);
    int found = 0;
    area.for_each([&](Point cell) { found += world().grid.material(cell) == id ? 1 : 0; });
    return found;
}

int Lab::depth(const std::string& material, int x) const {
    return count_in(material, {x, 0, x + 1, world().grid.size().y});
}

Rect Lab::extent(const std::string& material) const {
    const std::vector<Point> cells = cells_of(material);
    if (cells.empty()) return {};
    const auto [left, right] = std::ranges::minmax(cells, {}, &Point::x);
    return {left.x, cells.front().y, right.x + 1, cells.back().y + 1};
}

Vec2 Lab::center(const std::string& material) const {
    const std::vector<Point> cells = cells_of(material);
    double x = 0;
    double y = 0;
    for (const Point cell : cells) {
        x += cell.x + 0.5;
        y += cell.y + 0.5;
    }
    const auto count = static_cast<double>(cells.size());
    return {static_cast<float>(x / count), static_cast<float>(y / count)};
}

}  // namespace scree::test
