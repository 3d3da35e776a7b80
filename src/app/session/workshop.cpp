#include "app/session/workshop.hpp"

#include "scree/files/materials/material_file.hpp"
#include "scree/files/materials/material_merge.hpp"
#include "scree/files/text/text.hpp"

namespace scree::workshop {
namespace {

const Place editor{"the editor"};

struct Change {
    MaterialLibrary library;
    std::set<std::string> own_names;
    Renaming renaming;
    std::string chosen;
};

void make(Session& session, auto prepare) {
    Game& game = session.game;
    // A save or an undo may have brought a world that lacks some of the player's own.
    Change change{.library = with_missing(session.catalogue().library(), *game.own_materials()),
                  .own_names = game.sources().own_names(),
                  .chosen = session.brush.material};
    try {
        if (session.world().challenge.binds_player())
            throw InputError(editor, "a challenge does not allow that.");
        prepare(change);
        game.adopt(change.library, change.renaming);
        session.brush.material = change.chosen;
        if (!change.own_names.empty() || !game.sources().own_names().empty())
            game.sources().keep_own(change.own_names, change.library);
    } catch (const std::runtime_error& error) {
        session.notices.complain(error.what());
    }
    session.mend_brush();
}

std::vector<Material>::iterator find_in(MaterialLibrary& library, const std::string& name) {
    return std::ranges::find(library.materials, name, &Material::name);
}

std::string free_name(const std::string& typed, MaterialLibrary& library) {
    std::string name = normalize_name(typed);
    if (name.empty()) throw InputError(editor, "type the new name first.");
    if (name == empty_material().name || find_in(library, name) != library.materials.end())
        throw InputError(editor, "'" + name + "' is taken. Choose another name.");
    return name;
}

void disown(Change& change) {
    if (change.own_names.erase(change.chosen) == 0)
        throw InputError(editor, "'" + change.chosen + "' is not one that you made.");
}

}  // namespace

/// By way of a material file, so that the editor can make nothing that a file could not.
void edit(Session& session, const MaterialLibrary& draft) {
    make(session, [&](Change& change) {
        MaterialLibrary edited{{}, draft.reactions};
        std::ranges::copy_if(draft.materials, std::back_inserter(edited.materials),
                             [&](const Material& material) { return material.name == change.chosen; });
        change.library = draft;
        change.library.reactions.clear();
        parse_materials(write_materials(edited), editor.file, change.library);
        change.library = with_missing(std::move(change.library), *session.game.own_materials());
    });
}

void copy(Session& session, const std::string& name) {
    make(session, [&](Change& change) {
        Material made = session.catalogue().require(change.chosen, editor);
        std::string wanted = name;
        for (int number = 2; name.empty() && (wanted.empty() || session.catalogue().find(wanted) != nullptr);
             ++number)
            wanted = made.name + "_" + std::to_string(number);
        made.name = change.chosen = free_name(wanted, change.library);
        made.category = "custom";
        made.is_newcomer = false;
        change.own_names.insert(made.name);
        change.library.materials.push_back(std::move(made));
    });
}

void rename(Session& session, const std::string& name) {
    make(session, [&](Change& change) {
        disown(change);
        change.renaming = {change.chosen, free_name(name, change.library)};
        change.own_names.insert(change.chosen = change.renaming.to);
        scree::rename(change.library, change.renaming);
        for (auto* names : {&session.settings.favorites, &session.settings.recent})
            std::ranges::replace(*names, change.renaming.from, change.renaming.to);
    });
}

void remove(Session& session) {
    const std::string name = session.brush.material;
    make(session, [&](Change& change) {
        disown(change);
        scree::remove(change.library, name);
    });
    if (session.game.own_materials()->find(name) == nullptr && session.catalogue().find(name) != nullptr)
        session.notices.tell("Deleted. This world has some of it, and keeps that.");
}

void restore(Session& session) {
    make(session, [&](Change& change) {
        const auto original = std::ranges::find(own_library().materials, change.chosen, &Material::name);
        if (original == own_library().materials.end() || change.own_names.contains(change.chosen))
            throw InputError(editor, "that is not one of Scree's own materials.");
        *find_in(change.library, change.chosen) = *original;
    });
}

}  // namespace scree::workshop
