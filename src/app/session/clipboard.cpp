#include "app/session/clipboard.hpp"

#include <fmt/format.h>

#include "scree/files/materials/material_merge.hpp"
#include "scree/world/census.hpp"

namespace scree {

std::string Clipboard::copy(Game& game) {
    const World& world = game.world_at(selection);
    const Rect area = selection.clipped_to(world.grid.bounds());
    if (area.empty()) return "Nothing is selected. Press S, and drag a box.";
    if (std::max(area.width(), area.height()) > Clip::longest_side)
        return fmt::format("A copy can be {} cells each way. Select less.", Clip::longest_side);
    clip = std::make_shared<const Clip>(copy_from(world, area));
    is_fresh = true;
    last_code.clear();
    return "";
}

std::string Clipboard::cut(Game& game) {
    std::string refusal = copy(game);
    if (refusal.empty()) game.act(Draw{.patches = {{"empty", selection}}});
    return refusal;
}

void Clipboard::turn() {
    if (clip) clip = std::make_shared<const Clip>(clip->turned_clockwise());
}

void Clipboard::mirror() {
    if (clip) clip = std::make_shared<const Clip>(clip->mirrored());
}

Rect Clipboard::area_at(Point middle) const {
    const Point size = clip->atoms.size();
    return Rect::sized(middle - Point{size.x / 2, size.y / 2}, size);
}

std::string Clipboard::paste(Game& game, Point middle) const {
    if (!clip) return "";
    game.begin_action();
    const MaterialLibrary& own = game.world().materials->catalogue()->library();
    MaterialLibrary wider =
        with_missing(own, *clip->materials->catalogue(), materials_in(clip->atoms.values(), *clip->materials));
    try {
        if (wider.materials.size() > own.materials.size())
            game.timeline().adopt(std::make_shared<const Catalogue>(std::move(wider)));
    } catch (const InputError& error) {
        return error.what();
    }
    game.go_on(Paste{clip, area_at(middle).corner()});
    return "";
}

}  // namespace scree
