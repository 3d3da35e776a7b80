#include "app/editing/clipboard.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "scree/files/materials/material_merge.hpp"
#include "scree/game/hash.hpp"
#include "scree/world/census.hpp"

namespace scree {

void Clipboard::set_clip(Clip clip, const Game& game) {
    clip_ = std::make_shared<const Clip>(std::move(clip));
    player_materials_at_copy_ = game.player_materials();
}

std::string Clipboard::copy(Game& game) {
    const World& world = game.world_at(selection);
    const Rect area = selection.clipped_to(world.grid.bounds());
    if (area.empty()) return "Nothing is selected. Drag a box with the Select tool.";
    if (std::max(area.width(), area.height()) > Clip::longest_side)
        return fmt::format("A copy can be {} cells each way. Select less.", Clip::longest_side);
    set_clip(copy_from(world, area), game);
    supersedes_system_clipboard = true;
    return "";
}

std::string Clipboard::cut(Game& game) {
    std::string refusal = copy(game);
    if (refusal.empty()) game.act(Cut{selection});
    return refusal;
}

void Clipboard::rotate() {
    if (clip_) clip_ = std::make_shared<const Clip>(clip_->turned_clockwise());
}

void Clipboard::mirror() {
    if (clip_) clip_ = std::make_shared<const Clip>(clip_->mirrored());
}

Rect Clipboard::area_at(Point middle) const {
    const Point size = clip_->atoms.size();
    return Rect::sized(middle - Point{size.x / 2, size.y / 2}, size);
}

std::string Clipboard::paste(Game& game, Point middle) const {
    if (!clip_) return "";
    const Paste paste{clip_, area_at(middle).corner()};
    if (!game.allows(paste)) return "";
    // A guest's paste takes the room's materials of the same names.
    if (game.is_guest()) return game.act(paste), "";
    const Catalogue& clips = *clip_->materials->catalogue();
    const std::vector<std::string> needed = materials_in(*clip_);
    MaterialLibrary library = with_missing(game.world().materials->catalogue()->library(), clips, needed);
    const MaterialLibrary brought = part_reached(clips, needed);
    const auto is_players = [](const Material& material, const SharedCatalogue& players) {
        const Material* theirs = players->find(material.name);
        return theirs != nullptr && hash_of(*theirs) == hash_of(material);
    };
    std::vector<std::string> replaced;
    std::vector<std::string> kept;
    std::vector<Reaction> reactions = changes_between(player_materials_at_copy_->library(), brought).reactions;
    std::optional<std::vector<std::string>> held;
    for (const Material& material : changes_between(library, brought).materials) {
        Material& present = *library.find(material.name);
        const bool is_worlds_own = !is_players(present, game.player_materials());
        if (!is_worlds_own && is_players(material, player_materials_at_copy_)) continue;
        if (!held) held = materials_in(game.world_at(game.world().grid.bounds()));
        // If the world has its own version of a material and holds atoms of it, that version stays. It is the
        // player's work as much as the clip's version is.
        const bool is_held = std::ranges::count(*held, material.name) > 0;
        if (is_held) (is_worlds_own ? kept : replaced).push_back(material.name);
        if (is_held && is_worlds_own) continue;
        present = material;
        std::ranges::copy_if(brought.reactions, std::back_inserter(reactions),
                             [&](const Reaction& reaction) { return reaction.involves(material.name); });
    }
    for (const Reaction& reaction : reactions)
        if (std::ranges::none_of(kept, [&](const std::string& name) { return reaction.involves(name); }))
            set_reaction(library.reactions, reaction);

    game.set_world_materials(std::move(library)) && game.room() == nullptr ? game.continue_action(paste)
                                                                           : game.act(paste);
    if (!kept.empty())
        return fmt::format("This world has its own {}, which differs from the copy's and stays.",
                           fmt::join(kept, ", "));
    return replaced.empty() ? ""
                            : fmt::format("This world's {} is now as the copy has it. Undo takes that back.",
                                          fmt::join(replaced, ", "));
}

}  // namespace scree
