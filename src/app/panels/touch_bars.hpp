#pragma once

#include "app/panels/palette.hpp"
#include "app/panels/time_bar.hpp"

namespace scree {

/// The touch layout's counterpart of the toolbar and the palette: two slim bars, and the bottom sheet that
/// opens from them.
class TouchBars {
public:
    TouchBars(const Game& game, Editor& editor, UiState& ui, ActionRunner& actions, TimeBar& time_bar,
              Palette& palette)
        : game_(game), editor_(editor), ui_(ui), actions_(actions), time_bar_(time_bar), palette_(palette) {}

    /// Draws a bar along the top and one along the bottom, or only the second if the screen is wide enough for
    /// all in one.
    void draw(Gui& gui, FreeArea& space);
    /// Draws the bottom sheet over the lower part of `space`, if it is open.
    void draw_sheet(Gui& gui, const FreeArea& space);
    /// Draws a floating row of buttons for the selection, the paste or the polygon that is under way, and
    /// shrinks `space` by it.
    void draw_context_row(Gui& gui, FreeArea& space);

private:
    void draw_game_buttons(float gap);
    void draw_brush_buttons();
    void draw_material_options();
    void toggle_sheet(BottomSheet page);

    const Game& game_;
    Editor& editor_;
    UiState& ui_;
    ActionRunner& actions_;
    TimeBar& time_bar_;
    Palette& palette_;
};

/// Draws the on-screen keys that steer the player and the machines, or nudge a selection, in the lower corners
/// of `space`. It shrinks `space` by them.
void draw_pad(Gui& gui, const World& world, PersonId person, const UiState& ui, bool is_nudging,
              FreeArea& space);

}  // namespace scree
