#include "app/session/workshop.hpp"

#include "scree/files/materials/material_file.hpp"
#include "scree/files/materials/material_merge.hpp"
#include "scree/files/text/text.hpp"
#include "scree/game/hash.hpp"

namespace scree::workshop {
namespace {

const Place editor{"the editor"};

/// A change while it is being prepared.
struct Change {
    const MaterialLibrary& players;  ///< as they were before it
    OwnMaterials own;
    MaterialLibrary world;
    std::string chosen;
    Renaming renaming;
    /// If set, the world's materials change as the player's do, and then this is called with both.
    std::function<void(MaterialLibrary& world, const MaterialLibrary& players)> follow;
};

void make(Session& session, auto prepare) {
    Game& game = session.game;
    try {
        if (session.world().challenge.binds_player())
            throw InputError(editor, "a challenge does not allow that.");
        // Another window may have changed the files a moment ago.
        game.reload_materials();
        const SharedCatalogue before = game.player_materials();
        Change change{before->library(), game.sources().own(), session.catalogue().library(),
                      session.brush.material};
        prepare(change);
        const auto for_world = [&](const MaterialLibrary& players) {
            if (!change.follow) return with_missing(change.world, players);
            MaterialLibrary world = changed_likewise(change.world, change.players, players);
            change.follow(world, players);
            return world;
        };
        game.change_materials(
            changed_files(game.sources().own(), change.own, with_missing(change.players, change.world)),
            for_world, change.renaming);
        session.brush.material = change.chosen;
    } catch (const std::runtime_error& error) {
        session.notices.show_error(error.what());
    }
    session.ensure_valid_material();
}

bool is_taken(const std::string& name, const Change& change) {
    return name == empty_material().name || change.world.find(name) != nullptr ||
           change.players.find(name) != nullptr;
}

std::string free_name(const std::string& typed, const Change& change) {
    std::string name = normalize_name(typed);
    if (name.empty()) throw InputError(editor, "type the new name first.");
    if (is_taken(name, change)) throw InputError(editor, "'" + name + "' is taken. Choose another name.");
    return name;
}

OwnMaterial take_made(Change& change) {
    const auto found = change.own.find(change.chosen);
    if (found == change.own.end() || !found->second.is_made())
        throw InputError(editor, "'" + change.chosen + "' is not one that you made.");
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

/// The list that has the player's reaction of this pair, or else that of the material that is being edited.
std::vector<Reaction>& holder_of(const Reaction& reaction, Change& change) {
    for (auto& [name, each] : change.own)
        if (std::ranges::count(each.reactions, reaction.pair(), &Reaction::pair) > 0) return each.reactions;
    return change.own.at(change.chosen).reactions;
}

/// Carries the difference between the world's materials and the draft over to the player's own.
void store_edit(Change& change, const MaterialLibrary& draft) {
    const Material* players = change.players.find(change.chosen);
    // A material that only this world has is edited in this world alone.
    if (players == nullptr) return;
    OwnMaterial& own = change.own.try_emplace(change.chosen, OwnMaterial{*players, *players}).first->second;
    const MaterialLibrary before{{*change.world.find(change.chosen)}, {}};
    const MaterialLibrary after{{*draft.find(change.chosen)}, {}};
    own.material = changed_likewise({{own.material}, {}}, before, after).materials.front();

    for (const Reaction& gone : changes_between(draft, change.world).reactions) {
        if (std::ranges::count(draft.reactions, gone.pair(), &Reaction::pair) > 0) continue;
        // One of its sides was changed. A reaction that is not the player's cannot be removed, only stopped.
        std::vector<Reaction>& holder = holder_of(gone, change);
        const bool was_own =
            std::erase_if(holder, [&](const Reaction& each) { return each.pair() == gone.pair(); }) > 0;
        if (std::ranges::count((was_own ? builtin_library() : change.players).reactions, gone.pair(),
                               &Reaction::pair) > 0)
            holder.push_back(stopped(gone));
    }
    for (const Reaction& come : changes_between(change.world, draft).reactions)
        set_reaction(holder_of(come, change), come);
    if (own.original && own.reactions.empty() && hash_of(own.material) == hash_of(*own.original))
        change.own.erase(change.chosen);
}

}  // namespace

void edit(Session& session, const MaterialLibrary& draft) {
    // The draft is of the materials as they are now, whatever another window may be about to change.
    const SharedCatalogue drafted_from = session.materials().catalogue();
    make(session, [&](Change& change) {
        if (drafted_from != session.materials().catalogue())
            throw InputError(editor, "the materials have just been reloaded. Make that change again.");
        if (draft.find(change.chosen) == nullptr) return;
        // By way of a material file, so that the editor can make nothing that a file could not.
        MaterialLibrary sound =
            changed_likewise(change.world, change.world, {draft.materials, change.world.reactions});
        MaterialLibrary unused;
        parse_materials(write_materials({{}, changes_between(change.world, draft).reactions}), editor.file,
                        unused);
        sound.reactions = draft.reactions;
        store_edit(change, sound);
        change.world = std::move(sound);
    });
}

void copy(Session& session, const std::string& name) {
    make(session, [&](Change& change) {
        Material made = session.catalogue().require(change.chosen, editor);
        std::string wanted = name;
        for (int number = 2; name.empty() && (wanted.empty() || is_taken(wanted, change)); ++number)
            wanted = made.name + "_" + std::to_string(number);
        made.name = change.chosen = free_name(wanted, change);
        made.category = "custom";
        change.own[made.name] = {made};
    });
}

void rename(Session& session, const std::string& name) {
    make(session, [&](Change& change) {
        change.renaming = {change.chosen, free_name(name, change)};
        change.own[change.renaming.to] = take_made(change);
        change.chosen = change.renaming.to;
        alter_each(change.own, [&](MaterialLibrary& library) { scree::rename(library, change.renaming); });
        scree::rename(change.world, change.renaming);
        for (auto* names : {&session.settings.favorites, &session.settings.recent})
            std::ranges::replace(*names, change.renaming.from, change.renaming.to);
    });
}

void remove(Session& session) {
    const std::string name = session.brush.material;
    make(session, [&](Change& change) {
        take_made(change);
        alter_each(change.own, [&](MaterialLibrary& library) { scree::remove(library, name); });
        change.follow = [](MaterialLibrary& /*world*/, const MaterialLibrary& /*players*/) {};
    });
    if (session.game.player_materials()->find(name) == nullptr && session.catalogue().find(name) != nullptr)
        session.notices.show_info("Deleted. This world has some of it, and keeps that.");
}

void restore(Session& session) {
    make(session, [&](Change& change) {
        if (change.players.find(change.chosen) == nullptr)
            throw InputError(editor,
                             "only this world has '" + change.chosen + "', so there is nothing to go back to.");
        if (!is_made(session, change.chosen)) change.own.erase(change.chosen);
        change.follow = [name = change.chosen](MaterialLibrary& world, const MaterialLibrary& players) {
            world = with_missing(std::move(world), players);
            if (const Material* original = players.find(name)) *world.find(name) = *original;
        };
    });
}

bool is_made(Session& session, const std::string& name) {
    const OwnMaterials& own = session.game.sources().own();
    return own.contains(name) && own.at(name).is_made();
}

}  // namespace scree::workshop
