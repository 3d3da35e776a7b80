#include "app/dialogs/dialogs.hpp"

namespace scree {

void draw_picture_dialog(Gui& gui, UiState& ui, Opener& opener, Game& game) {
    begin_dialog(gui, ui, "Open a picture", {440, 0});
    const std::filesystem::path path = ui.dialog_file;
    text(path.filename().string());
    ImGui::Spacing();
    if (primary_button("By nearest material") || ui.requests.confirm)
        opener.open_file(path, Matching::NearestMaterial);
    key_tooltip("Blue becomes water, and so on", "Enter");
    ImGui::SameLine();
    if (button("As sand in its own colors")) {
        opener.open_file(path, Matching::ColoredSand);
        game.paused = true;
    }
    end_panel();
}

}  // namespace scree
