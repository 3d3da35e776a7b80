#include "app/dialogs/save_dialog.hpp"

#include <fmt/format.h>

#include "scree/files/file_names.hpp"

namespace scree {

void SaveDialog::begin(const Session& session) {
    to_replace_.clear();
    name_error_.clear();
    kind_ = FileKind::Save;
    // A dialog's first frames only lay it out.
    frames_to_focus_ = 8;
    const Library& library = session.autosaver.library();
    const std::filesystem::path path =
        session.ui.dialog == Dialog::SaveStamp ? free_path(library.stamp_folder(), "Stamp", extension(session))
        : session.ui.dialog == Dialog::Export
            ? free_path(platform::home_folder(), as_file_name(library.entry_of(session.ui.dialog_file).name),
                        extension(session))
            : session.autosaver.path_to_save_as();
    folder_.enter(path.parent_path());
    name_ = path.stem().string();
}

std::string SaveDialog::extension(const Session& session) const {
    if (session.ui.dialog == Dialog::Export) return session.ui.dialog_file.extension().string();
    return std::string(file_extensions[static_cast<std::size_t>(
        session.ui.dialog == Dialog::SaveStamp ? FileKind::Stamp : kind_)]);
}

void SaveDialog::draw(Gui& gui, Session& session, bool is_new) {
    if (is_new) begin(session);
    const char* title = session.ui.dialog == Dialog::SaveStamp ? "Keep as a stamp"
                        : session.ui.dialog == Dialog::Export  ? "Export"
                                                               : "Save";
    begin_dialog(gui, session, title, {900, 560});
    to_replace_.empty() ? draw_name_row(session) : draw_replace_prompt(session);
    if (const auto clicked = folder_.draw(gui, session)) name_ = clicked->stem().string();
    ImGui::End();
}

void SaveDialog::draw_replace_prompt(Session& session) {
    if (primary_button("Replace it")) save(session, to_replace_);
    ImGui::SameLine();
    const bool keeps = ImGui::Button("Keep it");
    ImGui::SameLine();
    colored_text(fmt::format("There is already a file called {}.", to_replace_.filename().string()),
                 error_color);
    if (keeps) to_replace_.clear();
}

void SaveDialog::draw_name_row(Session& session) {
    if (frames_to_focus_ > 0) focus_next_field();
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x * 0.4F);
    if (text_field("##name", name_, "A name")) name_error_.clear();
    frames_to_focus_ = ImGui::IsItemActive() ? 0 : std::max(0, frames_to_focus_ - 1);
    const bool entered = session.ui.requests.confirm && !folder_.is_being_retyped();
    ImGui::SameLine();
    const bool asked = primary_button("Save") || entered;
    key_tooltip("Save", "Enter");
    if (session.ui.dialog == Dialog::Save) {
        ImGui::SameLine();
        choice_row(kind_, {"The world as it is", "A recording of how it got here"});
    }
    if (!name_error_.empty()) colored_text(name_error_, error_color);
    if (!asked) return;

    const std::string ending = extension(session);
    const std::string stem = name_.ends_with(ending) ? name_.substr(0, name_.size() - ending.size()) : name_;
    name_error_ = fault_in_file_name(stem);
    if (!name_error_.empty()) {
        frames_to_focus_ = 8;
        return;
    }
    const std::filesystem::path path = folder_.folder() / (stem + ending);
    std::error_code ignored;
    if (exists(path, ignored))
        to_replace_ = path;
    else
        save(session, path);
}

void SaveDialog::save(Session& session, const std::filesystem::path& path) const {
    if (session.ui.dialog == Dialog::SaveStamp)
        session.storage.save_stamp(path, session.editor.clipboard.clip());
    else if (session.ui.dialog == Dialog::Export)
        session.storage.export_file(session.ui.dialog_file, path);
    else
        session.persistence.save(path, kind_);
    session.ui.dialog = session.ui.dialog == Dialog::Export ? Dialog::Open : Dialog::None;
}

}  // namespace scree
