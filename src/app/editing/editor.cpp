#include "app/editing/editor.hpp"

#include <fmt/format.h>

#include "app/display_text.hpp"

namespace scree {

Editor::Editor(Game& game, Settings& settings, Hints& hints, Notices& notices)
    : area(game, clipboard.selection, notices),
      game_(game),
      settings_(settings),
      hints_(hints),
      notices_(notices) {
    brush.radius = settings.brush_radius;
    ensure_valid_material();
}

void Editor::choose_tool(ToolId id) {
    toolbox.chosen = id;
    if (!tool(id).can_erase) erases = false;
}

void Editor::choose_material(const std::string& name) {
    if (game_.catalogue().find(name) == nullptr) return;
    brush.material = name;
    erases = false;
    if (!uses(toolbox.chosen, Setting::Material) && !has_area()) toolbox.chosen = ToolId::Paint;
    hints_.mark_used(Hint::Material);
}

void Editor::pick_material(Point cell) {
    if (game_.material_at(cell).behavior == Behavior::Empty) return;
    const Atom atom = game_.world().grid.get(cell);
    if (atom.is_painted() || toolbox.chosen == ToolId::Tint)
        brush.color = color_of(atom, game_.material_at(cell));
    brush.is_colored = atom.is_painted();
    if (toolbox.chosen != ToolId::Tint) choose_material(game_.material_at(cell).name);
}

void Editor::ensure_valid_material() {
    if (const Challenge& challenge = game_.shown().challenge; challenge.binds_player() && challenge.budget)
        if (const auto& allowed = challenge.budget->materials;
            !allowed.empty() && find_allowance(allowed, brush.material) == nullptr)
            brush.material = allowed.front().name;
    if (game_.catalogue().find(brush.material) == nullptr)
        brush.material = game_.catalogue().materials().empty() ? empty_material().name
                                                               : game_.catalogue().materials().front().name;
}

void Editor::toggle_favorite(const std::string& name) {
    std::vector<std::string>& favorites = settings_.favorites;
    if (std::erase(favorites, name) > 0) return;
    if (favorites.size() == Settings::most_favorites) favorites.pop_back();
    favorites.push_back(name);
    notices_.show_info(fmt::format("Favorite {} is now {}.", favorites.size(), display_name(name)));
}

void Editor::note_use_of_material() {
    std::vector<std::string>& recent = settings_.recent;
    std::erase(recent, brush.material);
    recent.insert(recent.begin(), brush.material);
    recent.resize(std::min(recent.size(), Settings::most_favorites));
}

void Editor::choose_tool_with_hint(ToolId id) {
    choose_tool(id);
    notices_.show_info(std::string(tool(id).hint));
}

void Editor::start_pasting() {
    if (clipboard.clip())
        choose_tool(ToolId::Paste);
    else
        notices_.show_info("Nothing has been copied. Select something, and copy it.");
}

void Editor::delete_selected() {
    if (has_area()) return area.erase();
    if (std::vector<Sign> signs = game_.world().challenge.signs;
        selection.sign && *selection.sign < signs.size()) {
        signs.erase(signs.begin() + static_cast<std::ptrdiff_t>(*selection.sign));
        game_.act(SetSigns{std::move(signs)});
    }
    if (selection.joint != 0) game_.act(Unjoin{selection.joint});
    if (selection.body != 0) game_.act(Remove{selection.body});
    selection = {};
}

}  // namespace scree
