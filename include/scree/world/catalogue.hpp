#pragma once

#include <map>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "scree/world/material.hpp"

namespace scree {

/// Any number of materials and reactions, by name. It never changes once made.
class Catalogue {
public:
    /// Throws InputError for a product that is not defined.
    explicit Catalogue(MaterialLibrary library);

    /// Throws InputError if a selector that was written in this file matches nothing, which is a slip there.
    void check_selectors(std::string_view file) const;

    const MaterialLibrary& library() const { return library_; }
    /// All but empty, in the order of the files.
    std::span<const Material> materials() const { return library_.materials; }
    std::span<const Reaction> reactions() const { return library_.reactions; }

    /// Null if there is none. It knows "empty".
    const Material* find(std::string_view name) const;
    /// As `find`, but throws InputError with a suggestion.
    const Material& require(std::string_view name, const Place& place) const;
    std::size_t index_of(const Material& material) const { return &material - library_.materials.data(); }

    /// The indices of the materials that have this name or tag, in order.
    std::span<const std::size_t> members(std::string_view selector) const;
    bool matches(const Selector& selector, const Material& material) const;

    /// The first plasma that ignites, which fuels and blasts give off unless they name another.
    const Material* usual_flame() const;
    /// Whether something boils into it.
    bool is_boiled_off(const Material& gas) const { return is_boiled_off_[index_of(gas)]; }

    /// The indices of all that a world with these materials can come to hold, in order.
    std::vector<std::size_t> reach(std::span<const std::string> names) const;

private:
    void note_vapor_of(const Material& source);

    MaterialLibrary library_;
    std::map<std::string, std::size_t, std::less<>> indices_;
    std::map<std::string, std::vector<std::size_t>, std::less<>> members_;
    std::vector<bool> is_boiled_off_;
};

using SharedCatalogue = std::shared_ptr<const Catalogue>;

/// The air, as a material.
const Material& empty_material();

/// Its own tags, its behavior, and what follows from its traits.
std::vector<std::string> tags_of(const Material& material);

}  // namespace scree
