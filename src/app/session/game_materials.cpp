// How the open world's materials follow the player's, and the files that those come from.
#include "app/session/game.hpp"
#include "scree/files/materials/material_merge.hpp"
#include "scree/game/hash.hpp"
#include "scree/world/census.hpp"

namespace scree {

bool Game::set_world_materials(MaterialLibrary library, const Renaming& renaming) {
    const SharedCatalogue old = world().materials->catalogue();
    // A guest's world has the host's materials, whatever happens to the guest's own.
    if (is_guest() || hash_of(library) == hash_of(old->library())) return false;
    std::vector<std::string> held = materials_in(world_at(world().grid.bounds()));
    std::vector<std::string> needed = materials_named(timeline().sandbox().draws_ahead());
    append(needed, held);
    append(needed, world().challenge.script.code.literals());
    std::erase(needed, renaming.from);
    library = with_missing(std::move(library), *old, needed);
    drop_undefined_products(library);
    const auto catalogue = std::make_shared<const Catalogue>(std::move(library));
    if (hash_of(catalogue->library()) == hash_of(old->library())) return false;
    // Building the table throws if there are too many materials, and that must happen before the action begins.
    std::ranges::replace(held, renaming.from, renaming.to);
    MaterialTable::of(catalogue, held);

    history_->playback.reset();
    timeline().mark();
    const std::size_t stopped_before = world().stopped_scripts.size();
    timeline().redefine({catalogue, renaming});
    if (world().stopped_scripts.size() < stopped_before) resume_after_error();
    return true;
}

void Game::change_materials(const MaterialTexts& texts, const WorldMaterials& for_world,
                            const Renaming& renaming) {
    MaterialSources sources = sources_;
    MaterialTexts replaced = sources.own_folder().change(texts);
    const SharedCatalogue players = sources.read();
    const bool has_changed_world = set_world_materials(for_world(players->library()), renaming);
    sources_ = std::move(sources);
    materials_ = players;
    // The edit has to be kept with the world if the player's materials do not have it, or if the library has
    // the world already, since a stored world's materials win over theirs.
    if (has_changed_world && (texts.empty() || autosaver_.is_in_library())) autosaver_.mark_modified();
    if (texts.empty()) return;
    if (!has_changed_world) timeline().mark();
    note_side_effect({.other_texts = std::move(replaced), .present_texts = texts});
    store_materials();
}

void Game::swap_materials(SideEffect& effect) {
    try {
        sources_.read();
        const MaterialTexts& stored = sources_.own_folder().texts();
        // What another window has stored since is newer work, and stays.
        std::erase_if(effect.other_texts, [&](const auto& entry) {
            const auto found = stored.find(entry.first);
            return (found != stored.end() ? found->second : "") != effect.present_texts[entry.first];
        });
        effect.present_texts = effect.other_texts;
        effect.other_texts = sources_.own_folder().change(effect.present_texts);
        store_materials();
        materials_ = sources_.read();
    } catch (const InputError& error) {
        notices_.show_error(error.what());
    }
}

std::string Game::store_materials() {
    try {
        sources_.own_folder().flush();
        materials_failure_.clear();
    } catch (const std::runtime_error& failure) {
        if (std::exchange(materials_failure_, failure.what()) != failure.what())
            notices_.show_error(materials_failure_ + " The game will try again, and asks before it quits.");
    }
    return materials_failure_;
}

bool Game::reload_materials() {
    if (!sources_.has_changed()) return false;
    const SharedCatalogue players = sources_.read();
    report_errors();
    // This window's own writes change the files too.
    if (hash_of(players->library()) == hash_of(materials_->library())) return false;
    set_world_materials(
        changed_likewise(world().materials->catalogue()->library(), materials_->library(), players->library()));
    materials_ = players;
    return true;
}

}  // namespace scree
