#include <set>

#include "scree/files/materials/material_file.hpp"

namespace scree {

MaterialLibrary with_missing(MaterialLibrary library, const MaterialLibrary& extra) {
    MaterialLibrary unchanged = library;
    std::set<std::string> added;
    for (const Material& material : extra.materials) {
        if (std::ranges::count(library.materials, material.name, &Material::name) > 0) continue;
        added.insert(material.name);
        library.materials.push_back(material);
    }
    if (added.empty()) return library;

    // These go first, so that where two reactions have the same pair, the library's own still wins.
    std::vector<Reaction> reactions;
    for (const Reaction& reaction : extra.reactions)
        if (std::ranges::any_of(reaction.between,
                                [&](const Selector& side) { return added.contains(side.name); }))
            reactions.push_back(reaction);
    library.reactions.insert(library.reactions.begin(), reactions.begin(), reactions.end());
    try {
        return MaterialTable(library).library();
    } catch (const InputError&) {
        return unchanged;
    }
}

MaterialLibrary changes_between(const MaterialLibrary& before, MaterialLibrary after) {
    std::set<std::string> known;
    for (const Material& material : before.materials) known.insert(write_materials({{material}, {}}));
    for (const Reaction& reaction : before.reactions) known.insert(write_materials({{}, {reaction}}));
    std::erase_if(after.materials,
                  [&](const Material& material) { return known.contains(write_materials({{material}, {}})); });
    std::erase_if(after.reactions,
                  [&](const Reaction& reaction) { return known.contains(write_materials({{}, {reaction}})); });
    return after;
}

}  // namespace scree
