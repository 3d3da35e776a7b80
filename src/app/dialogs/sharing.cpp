#include "app/dialogs/dialogs.hpp"

namespace scree {

void draw_sharing(Gui& gui, UiState& ui, ShareCodes& share_codes, Opener& opener, Page* page) {
    using Subject = ShareCodes::Subject;
    const auto copy_button = [&](const char* label, Subject subject) {
        if (button(label, {-1, 0}))
            ui.dialog = share_codes.copy(subject, ImGui::SetClipboardText) ? Dialog::None : Dialog::Save;
    };
    begin_dialog(gui, ui, "Share", {340, 0});
    if (page != nullptr) copy_button("Copy a link to this world", Subject::LinkToWorld);
    copy_button("Copy this world as text", Subject::World);
    copy_button("Copy the selection as text", Subject::Selection);
    ImGui::Spacing();
    if (button("Paste a code or a link", {-1, 0})) {
        const char* pasted = ImGui::GetClipboardText();
        if (page != nullptr)
            page->read_clipboard();
        else
            opener.open_code(pasted != nullptr ? pasted : "", "the clipboard");
    }
    key_tooltip("Paste", "Ctrl+V");
    end_panel();
}

}  // namespace scree
