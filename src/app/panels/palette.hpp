#pragma once

#include "app/panels/panels.hpp"

namespace scree {

/// Draws a button with a sample of a material, and its name if there is room for that. Returns whether it was
/// clicked.
bool material_button(const std::string& name, const Material& material, bool on, Vec2 size);

/// The panel at the left of the window, with the tools above and the materials below.
class Palette {
public:
    Palette(const Game& game, Editor& editor, UiState& ui, ActionRunner& actions)
        : game_(game), editor_(editor), ui_(ui), actions_(actions) {}

    void draw(Gui& gui, FreeArea& space);
    /// Draws the search field and the materials into the current window. The bottom sheet shows only these.
    void draw_materials(const Gui& gui);

private:
    void sort_materials(const SharedCatalogue& catalogue);
    void draw_search(const Gui& gui);
    void category_menu(const Gui& gui);
    void list_named(const Gui& gui, std::string_view title, const std::vector<std::string>& names);
    void swatch(const Gui& gui, const Material& material, Vec2 size);
    void swatch_row(const Gui& gui, const char* icon, const char* title, std::vector<std::string> names);
    void list_budget(const Gui& gui, const Budget& budget);
    void list_swatches(const Gui& gui, std::string_view title, std::span<const Material* const> materials);

    const Game& game_;
    Editor& editor_;
    UiState& ui_;
    ActionRunner& actions_;

    SharedCatalogue catalogue_;  ///< The catalogue that the lists below point into.
    std::vector<std::string> categories_;
    std::map<std::string, std::vector<const Material*>> by_category_;
    std::vector<const Material*> found_;

    std::string search_;
    bool search_has_focus_ = false;
    std::string category_;  ///< The category on show, or empty for all of them.
};

}  // namespace scree
