#pragma once

#include <map>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "scree/world/materials/material.hpp"

namespace scree {

/// An immutable collection of any number of materials and reactions, looked up by name.
class Catalogue {
public:
    /// Throws InputError for a product that is not defined.
    explicit Catalogue(MaterialLibrary library);

    /// Throws InputError if a selector written in `file` matches nothing, since that is a mistake in the file.
    void check_selectors(std::string_view file) const;

    /// Throws InputError, with a suggestion, if no material has this name or tag.
    void require_selector(const std::string& name, const Place& place) const;

    const MaterialLibrary& library() const { return library_; }
    /// Every material except empty, in the order of the files.
    std::span<const Material> materials() const { return library_.materials; }
    std::span<const Reaction> reactions() const { return library_.reactions; }

    /// Returns the material with this name, which may be "empty", or null if there is none.
    const Material* find(std::string_view name) const;
    /// As `find`, but throws InputError with a suggestion.
    const Material& require(std::string_view name, const Place& place) const;
    std::size_t index_of(const Material& material) const { return &material - library_.materials.data(); }

    /// The indices of the materials that have this name or tag, in order.
    std::span<const std::size_t> members(std::string_view selector) const;
    bool matches(const Selector& selector, const Material& material) const;

    /// The default flame of fuels and blasts, which is the first plasma that has `ignites`. Null if there is
    /// none.
    const Material* usual_flame() const;
    /// Whether some material boils into this gas.
    bool is_boiled_off(const Material& gas) const { return is_boiled_off_[index_of(gas)]; }

    /// Returns the sorted indices of every material that these can lead to through changes and reactions,
    /// themselves included.
    std::vector<std::size_t> reach(std::span<const std::string> names) const;

private:
    void note_vapor_of(const Material& source);

    MaterialLibrary library_;
    std::map<std::string, std::size_t, std::less<>> indices_;
    std::map<std::string, std::vector<std::size_t>, std::less<>> members_;
    std::vector<bool> is_boiled_off_;
};

using SharedCatalogue = std::shared_ptr<const Catalogue>;

/// The material of an empty cell, which stands for air.
const Material& empty_material();

/// Returns a material's tags: those in its file, its behavior's name, and "movable", "conductor" and
/// "flammable" where they apply.
std::vector<std::string> tags_of(const Material& material);

}  // namespace scree
