#pragma once

#include "app/editing/area_editor.hpp"
#include "app/editing/clipboard.hpp"
#include "app/editing/guides.hpp"
#include "app/editing/selection.hpp"
#include "app/session/hints.hpp"
#include "app/tools/brush.hpp"
#include "app/tools/toolbox.hpp"

namespace scree {

/// What the player edits the world with: the brush, the chosen tool, the clipboard, the selection and the
/// guides. Its methods are the operations that involve more than one of those.
class Editor {
public:
    Editor(Game& game, Settings& settings, Hints& hints, Notices& notices);

    Brush brush;
    Toolbox toolbox;
    Clipboard clipboard;
    AreaEditor area;
    Selection selection;
    Guides guides;
    /// While this is on, the tools erase as they do with the right button. A finger has no such button.
    bool erases = false;

    /// Chooses a tool from the palette.
    void choose_tool(ToolId id);
    /// Whether an area is selected and on show, so that keys and buttons act on it.
    bool has_area() const { return toolbox.chosen == ToolId::Select && !clipboard.selection.empty(); }

    /// Gives the brush this material, and switches to the brush if the chosen tool takes no material. It does
    /// nothing if the world's catalogue lacks the name.
    void choose_material(const std::string& name);
    /// The eyedropper: gives the brush the material and the paint of the atom in a cell.
    void pick_material(Point cell);
    /// Replaces the brush's material if the world's catalogue or its challenge's budget lacks it, which can
    /// happen after an undo or after opening a world.
    void ensure_valid_material();

    /// The materials on the keys 1 to 9.
    const std::vector<std::string>& favorite_materials() const { return settings_.favorites; }
    bool is_favorite(const std::string& name) const {
        return std::ranges::count(settings_.favorites, name) > 0;
    }
    /// Adds or removes a favorite. If all nine keys are taken, the new one replaces the last.
    void toggle_favorite(const std::string& name);
    const std::vector<std::string>& recent_materials() const { return settings_.recent; }
    /// Puts the brush's material first among the recent ones.
    void note_use_of_material();

    /// Chooses a tool that is not in the palette, and shows its hint as a notice.
    void choose_tool_with_hint(ToolId id);
    /// Chooses the paste tool, or tells the player that nothing has been copied.
    void start_pasting();
    void delete_selected();

private:
    Game& game_;
    Settings& settings_;
    Hints& hints_;
    Notices& notices_;
};

}  // namespace scree
