#include "app/editing/catalogue_editor.hpp"

#include "scree/base/text.hpp"
#include "scree/files/materials/material_file.hpp"
#include "scree/files/materials/material_merge.hpp"
#include "scree/game/hash.hpp"

namespace scree {
namespace {

const Place editor_place{"the editor"};

/// A change to the materials, while it is being prepared.
struct MaterialChange {
    const MaterialLibrary& players;  ///< The player's materials before the change.
    OwnMaterials own;
    MaterialLibrary world;
    std::string chosen;
    Renaming renaming;
    /// If this is set, the world's materials get the same changes as the player's, and it is then called with
    /// both to adjust the result.
    std::function<void(MaterialLibrary& world, const MaterialLibrary& players)> follow;
};

bool is_taken(const std::string& name, const MaterialChange& change) {
    return name == empty_material().name || change.world.find(name) != nullptr ||
           change.players.find(name) != nullptr;
}

std::string free_name(const std::string& typed, const MaterialChange& change) {
    std::string name = normalize_name(typed);
    if (name.empty()) throw InputError(editor_place, "type the new name first.");
    if (is_taken(name, change)) throw InputError(editor_place, "'" + name + "' is taken. Choose another name.");
    return name;
}

OwnMaterial take_made(MaterialChange& change) {
    const auto found = change.own.find(change.chosen);
    if (found == change.own.end() || !found->second.is_made())
        throw InputError(editor_place, "'" + change.chosen + "' is not one that you made.");
    return std::move(change.own.extract(found).mapped());
}

/// Calls `alter` with each of the player's own materials and its reactions, as a library.
void alter_each(OwnMaterials& own, auto alter) {
    for (auto& [name, each] : own) {
        MaterialLibrary library{{each.material}, each.reactions};
        alter(library);
        each.material = library.materials.front();
        each.reactions = library.reactions;
    }
}

/// Returns the list that holds the player's reaction for the same pair, or else the list of the material that
/// is being edited.
std::vector<Reaction>& reaction_list_for(const Reaction& reaction, MaterialChange& change) {
    for (auto& [name, each] : change.own)
        if (std::ranges::count(each.reactions, reaction.pair(), &Reaction::pair) > 0) return each.reactions;
    return change.own.at(change.chosen).reactions;
}

/// Carries the difference between the world's materials and the draft over to the player's own.
void store_edit(MaterialChange& change, const MaterialLibrary& draft) {
    const Material* players = change.players.find(change.chosen);
    // A material that only this world has is edited in this world alone.
    if (players == nullptr) return;
    OwnMaterial& own = change.own.try_emplace(change.chosen, OwnMaterial{*players, *players}).first->second;
    const MaterialLibrary before{{*change.world.find(change.chosen)}, {}};
    const MaterialLibrary after{{*draft.find(change.chosen)}, {}};
    own.material = changed_likewise({{own.material}, {}}, before, after).materials.front();

    for (const Reaction& removed : changes_between(draft, change.world).reactions) {
        if (std::ranges::count(draft.reactions, removed.pair(), &Reaction::pair) > 0) continue;
        // One of the reaction's two materials was changed, so the old pair has to go. A reaction that is not
        // the player's cannot be removed, and is given a chance of 0.
        std::vector<Reaction>& list = reaction_list_for(removed, change);
        const bool was_own =
            std::erase_if(list, [&](const Reaction& each) { return each.pair() == removed.pair(); }) > 0;
        if (std::ranges::count((was_own ? builtin_library() : change.players).reactions, removed.pair(),
                               &Reaction::pair) > 0)
            list.push_back(stopped(removed));
    }
    for (const Reaction& added : changes_between(change.world, draft).reactions)
        set_reaction(reaction_list_for(added, change), added);
    if (own.original && own.reactions.empty() && hash_of(own.material) == hash_of(*own.original))
        change.own.erase(change.chosen);
}

}  // namespace

void CatalogueEditor::apply(auto prepare) {
    try {
        if (game_.world().challenge.binds_player())
            throw InputError(editor_place, "a challenge does not allow that.");
        if (game_.is_guest())
            throw InputError(editor_place, "only the host can change the materials of a room.");
        // Another window may have changed the files a moment ago.
        game_.reload_materials();
        const SharedCatalogue before = game_.player_materials();
        MaterialChange change{before->library(), game_.sources().own(), game_.catalogue().library(),
                              editor_.brush.material};
        prepare(change);
        const auto for_world = [&](const MaterialLibrary& players) {
            if (!change.follow) return with_missing(change.world, players);
            MaterialLibrary world = changed_likewise(change.world, change.players, players);
            change.follow(world, players);
            return world;
        };
        game_.change_materials(
            changed_files(game_.sources().own(), change.own, with_missing(change.players, change.world)),
            for_world, change.renaming);
        editor_.brush.material = change.chosen;
    } catch (const std::runtime_error& error) {
        notices_.show_error(error.what());
    }
    editor_.ensure_valid_material();
}

void CatalogueEditor::edit(const MaterialLibrary& draft) {
    // The draft is a copy of the present catalogue, so it is out of date if `apply` reloads another window's
    // changes.
    const SharedCatalogue drafted_from = game_.shared_catalogue();
    apply([&](MaterialChange& change) {
        if (drafted_from != game_.shared_catalogue())
            throw InputError(editor_place, "the materials have just been reloaded. Make that change again.");
        if (draft.find(change.chosen) == nullptr) return;
        // The changes are written as a material file and parsed again, so that the editor can make nothing that
        // a file could not.
        MaterialLibrary validated =
            changed_likewise(change.world, change.world, {draft.materials, change.world.reactions});
        MaterialLibrary unused;
        parse_materials(write_materials({{}, changes_between(change.world, draft).reactions}),
                        editor_place.file, unused);
        validated.reactions = draft.reactions;
        store_edit(change, validated);
        change.world = std::move(validated);
    });
}

void CatalogueEditor::copy(const std::string& name) {
    apply([&](MaterialChange& change) {
        Material made = game_.catalogue().require(change.chosen, editor_place);
        std::string wanted = name;
        for (int number = 2; name.empty() && (wanted.empty() || is_taken(wanted, change)); ++number)
            wanted = made.name + "_" + std::to_string(number);
        made.name = change.chosen = free_name(wanted, change);
        made.category = "custom";
        change.own[made.name] = {made};
    });
}

void CatalogueEditor::rename(const std::string& name) {
    apply([&](MaterialChange& change) {
        change.renaming = {change.chosen, free_name(name, change)};
        change.own[change.renaming.to] = take_made(change);
        change.chosen = change.renaming.to;
        alter_each(change.own, [&](MaterialLibrary& library) { scree::rename(library, change.renaming); });
        scree::rename(change.world, change.renaming);
        for (auto* names : {&settings_.favorites, &settings_.recent})
            std::ranges::replace(*names, change.renaming.from, change.renaming.to);
    });
}

void CatalogueEditor::remove() {
    const std::string name = editor_.brush.material;
    apply([&](MaterialChange& change) {
        take_made(change);
        alter_each(change.own, [&](MaterialLibrary& library) { scree::remove(library, name); });
        change.follow = [](MaterialLibrary& /*world*/, const MaterialLibrary& /*players*/) {};
    });
    if (game_.player_materials()->find(name) == nullptr && game_.catalogue().find(name) != nullptr)
        notices_.show_info("Deleted. This world has some of it, and keeps that.");
}

void CatalogueEditor::restore() {
    apply([&](MaterialChange& change) {
        if (change.players.find(change.chosen) == nullptr)
            throw InputError(editor_place,
                             "only this world has '" + change.chosen + "', so there is nothing to go back to.");
        if (!is_made(change.chosen)) change.own.erase(change.chosen);
        change.follow = [name = change.chosen](MaterialLibrary& world, const MaterialLibrary& players) {
            world = with_missing(std::move(world), players);
            if (const Material* original = players.find(name)) *world.find(name) = *original;
        };
    });
}

bool CatalogueEditor::is_made(const std::string& name) const {
    const OwnMaterials& own = game_.sources().own();
    return own.contains(name) && own.at(name).is_made();
}

void CatalogueEditor::export_changes(const MaterialLibrary& draft) {
    const std::string text = write_materials(changes_between(builtin_library(), draft), builtin_library());
    if (text.empty()) return notices_.show_info("Nothing differs from Scree's own materials yet.");
    storage_.save_materials(text);
}

bool CatalogueEditor::reload_changed_files() {
    try {
        const bool has_new_materials = game_.reload_materials();
        if (!game_.reload_script_files() && !has_new_materials) return false;
        editor_.ensure_valid_material();
        notices_.show_info(has_new_materials ? "Materials reloaded." : "Script reloaded.");
    } catch (const InputError& error) {
        notices_.show_error(std::string(error.what()) + " (The old version stays.)");
    }
    return true;
}

}  // namespace scree
