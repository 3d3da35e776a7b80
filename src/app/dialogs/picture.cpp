#include "app/dialogs/dialogs.hpp"

namespace scree {

void draw_picture_dialog(Gui& gui, Session& session) {
    begin_dialog(gui, session, "Open a picture", {440, 0});
    const std::filesystem::path path = session.ui.dialog_file;
    text(path.filename().string());
    ImGui::Spacing();
    if (primary_button("By nearest material") || session.ui.requests.confirm)
        session.opener.open_file(path, Matching::NearestMaterial);
    key_tooltip("Blue becomes water, and so on", "Enter");
    ImGui::SameLine();
    if (ImGui::Button("As sand in its own colors")) {
        session.opener.open_file(path, Matching::ColoredSand);
        session.game.paused = true;
    }
    ImGui::End();
}

}  // namespace scree
