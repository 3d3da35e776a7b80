#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "scree/game/hash.hpp"

namespace scree::test {

/// The program's materials, with those of `extra_toml` on top.
SharedCatalogue materials_with(std::string_view extra_toml = "");

/// Throws for a name that is not in the catalogue.
std::optional<MaterialId> id_in(const World& world, const std::string& material);
std::int64_t count_of(const World& world, const std::string& material);

struct Setup {
    std::uint64_t seed = 1;
    int threads = 1;
    Edges edges = Edges::Closed;
    std::string materials;  ///< TOML
};

using Counts = std::map<std::string, std::int64_t>;

/// A sandbox with short ways to fill it and ask about it.
class Lab {
public:
    explicit Lab(Point size, const Setup& setup = {});
    explicit Lab(Scene scene, const Setup& setup = {});
    /// The picture is set in wall, across a corner where four chunks meet. `legend` in lab.cpp has its letters.
    explicit Lab(std::string_view picture, const Setup& setup = {});

    Sandbox& sandbox() { return sandbox_; }

    const World& world() const { return sandbox_.world(); }

    Lab& draw(const std::string& material, const Shape& shape, double fill = 1);
    Lab& box(const std::string& material, Point corner, Point size) {
        return draw(material, Rect::sized(corner, size));
    }
    Lab& hot_box(const std::string& material, Point corner, Point size, double celsius);
    Lab& body(const std::string& material, Point corner, Point size, const BodyOptions& options = {});
    /// A body with a floor and two sides.
    Lab& cup(const std::string& material, Rect outside, int thickness);
    /// Validates the world after each tick.
    Lab& run(int ticks);
    /// Runs until the world is at rest, and returns whether that came within `most_ticks`.
    bool settles_within(int most_ticks);
    /// Runs until there is some of a material, and returns whether that came within `most_ticks`.
    bool makes_within(const std::string& material, int most_ticks);
    /// Runs, and returns how far a body has turned, in radians. Its angle alone does not count whole turns.
    float turn_within(int ticks, std::size_t body = 0);

    std::string picture() const;
    std::string name_at(Point cell) const;
    double celsius_at(Point cell) const { return to_celsius(world().grid.get(cell).heat); }
    Counts counts() const;
    std::int64_t count(const std::string& material) const;
    std::uint64_t hash() const;
    Vec2 body_center(std::size_t index = 0) const { return world().bodies.at(index).center_in_world(); }

    // These see the grid alone, without particles.
    std::vector<Point> cells_of(const std::string& material) const;
    int count_in(const std::string& material, Rect area) const;
    int depth(const std::string& material, int x) const;
    Rect extent(const std::string& material) const;
    Vec2 center(const std::string& material) const;

private:
    Workers workers_;
    Sandbox sandbox_;
    Rect picture_area_;
};

/// A picture without the indentation and blank lines of its string literal.
std::string tidy(std::string_view picture);

}  // namespace scree::test
