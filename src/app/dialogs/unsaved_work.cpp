#include "app/dialogs/dialogs.hpp"

namespace scree {

void UnsavedWorkDialog::draw(Gui& gui, Session& session) {
    begin_dialog(gui, session, "Your work is not saved", {520, 0});
    ImGui::PushTextWrapPos();
    colored_text(session.shutdown.failure(), error_color);
    dim_text("The library is in " + session.storage.folder().string() +
             ". Try again once that is put right, or save to another folder:");
    ImGui::PopTextWrapPos();
    ImGui::SetNextItemWidth(-1);
    text_field("##folder", folder_, "A folder");
    ImGui::Spacing();
    if (primary_button("Save there and quit") || session.ui.requests.confirm)
        session.shutdown.rescue_and_confirm(folder_);
    ImGui::SameLine();
    if (ImGui::Button("Try again")) session.shutdown.request();
    ImGui::SameLine();
    if (ImGui::Button("Go back")) session.ui.dialog = Dialog::None;
    ImGui::SameLine();
    if (ImGui::Button("Quit and lose it")) session.shutdown.confirm();
    ImGui::End();
}

}  // namespace scree
