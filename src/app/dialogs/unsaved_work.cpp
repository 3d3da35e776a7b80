#include "app/dialogs/dialogs.hpp"

namespace scree {

void UnsavedWorkDialog::draw(Gui& gui) {
    begin_dialog(gui, ui_, "Your work is not saved", {520, 0});
    colored_text(shutdown_.failure(), error_color);
    dim_text("The library is in " + storage_.folder().string() +
             ". Try again once that is put right, or save to another folder:");
    text_field("Folder", folder_, "A folder");
    ImGui::Spacing();
    if (primary_button("Save there and quit") || ui_.requests.confirm) shutdown_.rescue_and_confirm(folder_);
    ImGui::SameLine();
    if (button("Try again")) shutdown_.request();
    ImGui::SameLine();
    if (button("Go back")) ui_.dialog = Dialog::None;
    ImGui::SameLine();
    if (button("Quit and lose it")) shutdown_.confirm();
    end_panel();
}

}  // namespace scree
