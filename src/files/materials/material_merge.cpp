#include "scree/files/materials/material_merge.hpp"

#include "scree/files/materials/material_file.hpp"
#include "scree/game/hash.hpp"
#include "scree/world/materials/material_keys.hpp"

namespace scree {
namespace {

bool has_all_products(const Reaction& reaction, const std::set<std::string>& known) {
    bool has_all = true;
    visit_names(reaction, [&](const MaterialRef& each) { has_all = has_all && known.contains(each.name); });
    return has_all;
}

/// Erases the materials or reactions that have an identical copy in `others`.
template <class Item>
void erase_same(std::vector<Item>& items, const std::vector<Item>& others) {
    std::set<std::uint64_t> hashes;
    for (const Item& other : others) hashes.insert(hash_of(other));
    std::erase_if(items, [&](const Item& item) { return hashes.contains(hash_of(item)); });
}

/// Returns a script in which a material's name has been replaced wherever it stands alone between quotes.
Script renamed(const Script& script, const Renaming& renaming) {
    std::string text = script.text();
    for (const char quote : {'"', '\''}) {
        const std::string from = quote + renaming.from + quote;
        const std::string to = quote + renaming.to + quote;
        for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
            text.replace(at, from.size(), to);
    }
    return text == script.text() || text.size() > script_limits::longest_script ? script : Script(text);
}

}  // namespace

std::set<std::string> names_in(const MaterialLibrary& library) {
    std::set<std::string> names{"", empty_material().name};
    for (const Material& material : library.materials) names.insert(material.name);
    return names;
}

MaterialLibrary with_missing(MaterialLibrary library, const MaterialLibrary& extra) {
    std::set<std::string> known = names_in(library);
    std::set<std::string> added;
    for (const Material& material : extra.materials) {
        if (!known.insert(material.name).second) continue;
        added.insert(material.name);
        library.materials.push_back(material);
    }

    // The added reactions go first. Later ones override earlier ones with the same pair, so the library's own
    // still win.
    std::vector<Reaction> reactions;
    for (const Reaction& reaction : extra.reactions) {
        bool is_new = false;
        visit_names(reaction, [&](const Named auto& each) { is_new = is_new || added.contains(each.name); });
        if (is_new && has_all_products(reaction, known)) reactions.push_back(reaction);
    }
    library.reactions.insert(library.reactions.begin(), reactions.begin(), reactions.end());
    return library;
}

MaterialLibrary with_missing(MaterialLibrary library, const Catalogue& extra,
                             std::span<const std::string> needed) {
    return with_missing(std::move(library), {part_reached(extra, needed).materials, extra.library().reactions});
}

MaterialLibrary part_reached(const Catalogue& catalogue, std::span<const std::string> needed) {
    const std::vector<std::size_t> reached = catalogue.reach(needed);
    const auto is_met = [&](const Selector& side) {
        return side.name == empty_material().name ||
               std::ranges::any_of(catalogue.members(side.name), [&](std::size_t index) {
                   return std::ranges::binary_search(reached, index);
               });
    };
    MaterialLibrary part;
    for (const std::size_t index : reached) part.materials.push_back(catalogue.materials()[index]);
    for (const Reaction& reaction : catalogue.reactions())
        if (std::ranges::all_of(reaction.between, is_met))
            part.reactions.push_back(reaction.chance.possible() ? reaction : stopped(reaction));
    return part;
}

MaterialLibrary changes_between(const MaterialLibrary& before, MaterialLibrary after) {
    erase_same(after.materials, before.materials);
    erase_same(after.reactions, before.reactions);
    return after;
}

MaterialLibrary changed_likewise(MaterialLibrary library, const MaterialLibrary& before,
                                 const MaterialLibrary& after) {
    const MaterialLibrary gone = changes_between(after, before);
    MaterialLibrary come = changes_between(before, after);
    const std::set<std::string> kept = names_in(after);
    const std::set<std::string> present = names_in(library);
    MaterialLibrary edited;
    for (const Material& material : come.materials) {
        if (!present.contains(material.name))
            library.materials.push_back(material);
        else if (gone.find(material.name) != nullptr)
            edited.materials.push_back(material);
        else if (hash_of(*library.find(material.name)) != hash_of(material))
            std::erase_if(come.reactions, [&](const Reaction& each) { return mentions(each, material.name); });
    }
    parse_materials(write_materials(edited, gone), "the materials", library);
    std::erase_if(library.materials, [&](const Material& material) {
        return !kept.contains(material.name) && gone.find(material.name) != nullptr;
    });

    const auto has_pair = [](const MaterialLibrary& side, const Reaction& reaction) {
        return std::ranges::count(side.reactions, reaction.pair(), &Reaction::pair) > 0;
    };
    std::vector<Reaction> ended;
    std::ranges::copy_if(gone.reactions, std::back_inserter(ended),
                         [&](const Reaction& reaction) { return !has_pair(come, reaction); });
    erase_same(library.reactions, ended);
    for (const Reaction& reaction : come.reactions)
        has_pair(gone, reaction) ? set_reaction(library.reactions, reaction)
                                 : library.reactions.push_back(reaction);
    return library;
}

void set_reaction(std::vector<Reaction>& reactions, Reaction reaction) {
    const auto same = std::ranges::find(reactions.rbegin(), reactions.rend(), reaction.pair(), &Reaction::pair);
    if (same != reactions.rend())
        *same = std::move(reaction);
    else
        reactions.push_back(std::move(reaction));
}

Reaction stopped(const Reaction& reaction) {
    return {.between = reaction.between, .chance = Chance(0)};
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
    if (renaming.to.empty()) return;
    for (Material& material : library.materials) material.script = renamed(material.script, renaming);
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

void drop_undefined_products(MaterialLibrary& library) {
    const std::set<std::string> known = names_in(library);
    std::set<std::string> undefined;
    visit_names(std::as_const(library), [&](const MaterialRef& product) {
        if (!known.contains(product.name)) undefined.insert(product.name);
    });
    for (const std::string& name : undefined) remove(library, name);
}

}  // namespace scree
