#include "scree/files/materials/material_merge.hpp"

#include <set>

#include "scree/files/materials/material_file.hpp"
#include "scree/world/material_keys.hpp"

namespace scree {

MaterialLibrary with_missing(MaterialLibrary library, const Catalogue& extra,
                             const std::optional<std::vector<std::string>>& needed) {
    std::set<std::string> known{empty_material().name};
    for (const Material& material : library.materials) known.insert(material.name);
    const std::vector<std::size_t> reached = needed ? extra.reach(*needed) : std::vector<std::size_t>();
    std::set<std::string> added;
    for (const Material& material : extra.materials()) {
        if ((needed && !std::ranges::binary_search(reached, extra.index_of(material))) ||
            !known.insert(material.name).second)
            continue;
        added.insert(material.name);
        library.materials.push_back(material);
    }

    // These go first, so that where two reactions have the same pair, the library's own still wins.
    std::vector<Reaction> reactions;
    for (const Reaction& reaction : extra.reactions()) {
        bool is_new = false;
        bool is_whole = true;
        visit_names(reaction, [&](const Named auto& each) { is_new = is_new || added.contains(each.name); });
        visit_names(reaction,
                    [&](const MaterialRef& each) { is_whole = is_whole && known.contains(each.name); });
        if (is_new && is_whole) reactions.push_back(reaction);
    }
    library.reactions.insert(library.reactions.begin(), reactions.begin(), reactions.end());
    return library;
}

bool mentions(const Reaction& reaction, std::string_view name) {
    bool is_named = false;
    visit_names(reaction, [&](const Named auto& each) { is_named = is_named || each.name == name; });
    return is_named;
}

void rename(MaterialLibrary& library, const Renaming& renaming) {
    const auto change = [&](auto& holder) {
        if (holder.name == renaming.from) holder.name = renaming.to;
    };
    std::ranges::for_each(library.materials, change);
    visit_names(library, [&](Named auto& each) { change(each); });
}

void remove(MaterialLibrary& library, const std::string& name) {
    std::erase_if(library.materials, [&](const Material& material) { return material.name == name; });
    std::erase_if(library.reactions, [&](const Reaction& reaction) { return mentions(reaction, name); });
    visit_names(library, [&](Products& products) {
        std::erase_if(products.shares,
                      [&](const Products::Share& share) { return share.material.name == name; });
    });
    rename(library, {name, ""});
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
