#pragma once

#include <map>
#include <set>

#include "scree/files/foreign/foreign.hpp"

namespace scree {

/// Builds a scene from another game's atoms, by the table in assets/foreign.
class Import {
public:
    /// What that game says of one atom.
    struct Element {
        std::string_view name;
        std::optional<double> celsius;
        std::optional<Color> paint;
        std::string_view content;  ///< what a melt was, or a cloner copies
        bool is_on = false;        ///< of a switch
    };

    Import(std::string game, std::string_view table, std::string file, const SharedCatalogue& catalogue);

    [[noreturn]] void refuse(const std::string& cause) const;

    void set_size(Point size);
    /// The names by number, for files that give none.
    const std::vector<std::string>& numbered() const { return numbered_; }
    bool has_match(std::string_view name) const { return match(name) != nullptr; }
    bool is_solid(std::string_view name) const {
        return has_match(name) && !match(name)->is_movable() && !is_ray(name);
    }
    bool is_ray(std::string_view name) const { return has_match(name) && match(name)->is_ray(); }
    /// Of atoms in one cell, the first with a match stays, unless that is a ray.
    void put(Point cell, const Element& element);
    void add_sign(Point cell, std::string_view text);
    void open_edges() { scene_.edges = Edges::Open; }

    Scene finish();

private:
    /// Null if there is none.
    const Material* match(std::string_view name) const;
    MaterialId number(const Material* material);
    Heat heat_of(const Element& element, const Material& material) const;
    SharedCatalogue used_catalogue() const;
    std::string summary() const;

    std::string game_;
    std::string file_;
    std::size_t players_materials_;  ///< how many of the catalogue's are not the table's
    SharedCatalogue catalogue_;
    std::set<std::string, std::less<>> without_heat_;
    std::map<std::string, std::string, std::less<>> matches_;
    std::vector<std::string> numbered_;

    Scene scene_;
    Raster<Atom> atoms_;  ///< numbered by their place in `used_`, from 1
    std::vector<std::string> used_;
    std::map<std::string, int> unmatched_;
    Random random_{1};
};

Scene read_powder_toy(std::string_view bytes, const std::string& file, const SharedCatalogue& catalogue);
Scene read_sandboxels(std::string_view bytes, const std::string& file, const SharedCatalogue& catalogue);

}  // namespace scree
