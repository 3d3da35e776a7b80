#pragma once

#include <map>
#include <set>

#include "scree/files/foreign/foreign.hpp"

namespace scree {

/// A builder of a scene from another game's atoms. A table in assets/foreign maps that game's elements to
/// materials.
class Import {
public:
    /// One atom, as the other game describes it.
    struct Element {
        std::string_view name;
        std::optional<double> celsius;
        std::optional<Color> paint;
        std::string_view content;  ///< The element that a molten atom was, or that a cloner copies.
        bool is_on = false;        ///< The state of a switch.
    };

    Import(std::string game, std::string_view table, std::string file, const SharedCatalogue& catalogue);

    [[noreturn]] void refuse(const std::string& cause) const;

    void set_size(Point size);
    /// Returns the game's element names in order of their numbers, for files that store only the numbers.
    const std::vector<std::string>& numbered() const { return numbered_; }
    bool has_match(std::string_view name) const { return match(name) != nullptr; }
    bool is_solid(std::string_view name) const {
        return has_match(name) && !match(name)->is_movable() && !is_ray(name);
    }
    bool is_ray(std::string_view name) const { return has_match(name) && match(name)->is_ray(); }
    /// Puts an atom in a cell. If a cell gets several, the first that matches a material stays, unless it is a
    /// ray.
    void put(Point cell, const Element& element);
    void add_sign(Point cell, std::string_view text);
    void open_edges() { scene_.edges = Edges::Open; }

    Scene finish();

private:
    /// Returns the material for an element's name, or null if there is none.
    const Material* match(std::string_view name) const;
    MaterialId number(const Material* material);
    Heat heat_of(const Element& element, const Material& material) const;
    SharedCatalogue used_catalogue() const;
    std::string summary() const;

    std::string game_;
    std::string file_;
    /// How many of the catalogue's materials are the player's. The rest come from the table.
    std::size_t players_materials_;
    SharedCatalogue catalogue_;
    std::set<std::string, std::less<>> without_heat_;
    std::map<std::string, std::string, std::less<>> matches_;
    std::vector<std::string> numbered_;

    Scene scene_;
    /// Until `finish`, an atom's material number is its position in `used_`, counted from 1.
    Raster<Atom> atoms_;
    std::vector<std::string> used_;
    std::map<std::string, int> unmatched_;
    Random random_{1};
};

Scene read_powder_toy(std::string_view bytes, const std::string& file, const SharedCatalogue& catalogue);
Scene read_sandboxels(std::string_view bytes, const std::string& file, const SharedCatalogue& catalogue);

}  // namespace scree
