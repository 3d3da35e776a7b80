#include <fmt/format.h>

#include "app/dialogs/dialogs.hpp"
#include "scree/files/saves/share_code.hpp"

namespace scree {
namespace {

std::string code_of_world(Session& session) {
    session.game.timeline().refresh();
    return share_code(session.game.timeline().sandbox());
}

std::string link_to_world(Session& session) {
    return session.page->address() + '#' + code_of_world(session);
}

std::string code_of_selection(Session& session) {
    if (const std::string refusal = session.editor.clipboard.copy(session.game); !refusal.empty()) {
        session.notices.show_info(refusal);
        return "";
    }
    return share_code(*session.editor.clipboard.clip());
}

void copy_button(Session& session, const char* label, std::string (*make)(Session&)) {
    if (!ImGui::Button(label, {-1, 0})) return;
    session.ui.dialog = Dialog::None;
    try {
        const std::string code = make(session);
        if (code.empty()) return;
        ImGui::SetClipboardText(code.c_str());
        session.editor.clipboard.supersedes_system_clipboard = false;
        session.notices.show_info(fmt::format("Copied {} letters. Paste them anywhere.", code.size()));
    } catch (const InputError& error) {
        session.notices.show_error(error.what());
        session.ui.dialog = Dialog::Save;
    }
}

}  // namespace

void draw_sharing(Gui& gui, Session& session) {
    begin_dialog(gui, session, "Share", {340, 0});
    if (session.page != nullptr) copy_button(session, "Copy a link to this world", link_to_world);
    copy_button(session, "Copy this world as text", code_of_world);
    copy_button(session, "Copy the selection as text", code_of_selection);
    ImGui::Spacing();
    if (ImGui::Button("Paste a code or a link", {-1, 0})) {
        const char* pasted = ImGui::GetClipboardText();
        if (session.page != nullptr)
            session.page->read_clipboard();
        else
            session.opener.open_code(pasted != nullptr ? pasted : "", "the clipboard");
    }
    key_tooltip("Paste", "Ctrl+V");
    ImGui::End();
}

}  // namespace scree
