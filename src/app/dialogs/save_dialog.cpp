#include "app/dialogs/save_dialog.hpp"

#include <fmt/format.h>

#include "scree/files/file_names.hpp"

namespace scree {

void SaveDialog::begin() {
    to_replace_.clear();
    name_error_.clear();
    kind_ = FileKind::Save;
    // ImGui spends a dialog's first frames on its layout, so the focus is requested for several frames.
    frames_to_focus_ = 8;
    const Library& library = autosaver_.library();
    const std::filesystem::path path =
        ui_.dialog == Dialog::SaveStamp ? free_path(library.stamp_folder(), "Stamp", extension())
        : ui_.dialog == Dialog::Export
            ? free_path(platform::home_folder(), as_file_name(library.entry_of(ui_.dialog_file).name),
                        extension())
            : autosaver_.path_to_save_as();
    folder_.enter(path.parent_path());
    name_ = path.stem().string();
}

std::string SaveDialog::extension() const {
    if (ui_.dialog == Dialog::Export) return ui_.dialog_file.extension().string();
    return std::string(
        file_extensions[static_cast<std::size_t>(ui_.dialog == Dialog::SaveStamp ? FileKind::Stamp : kind_)]);
}

void SaveDialog::draw(Gui& gui) {
    const char* title = ui_.dialog == Dialog::SaveStamp ? "Keep as a stamp"
                        : ui_.dialog == Dialog::Export  ? "Export"
                                                        : "Save";
    begin_dialog(gui, ui_, title, {900, 560});
    to_replace_.empty() ? draw_name_row() : draw_replace_prompt();
    if (const auto clicked = folder_.draw(storage_.folder())) name_ = clicked->stem().string();
    end_panel();
}

void SaveDialog::draw_replace_prompt() {
    if (primary_button("Replace it")) save(to_replace_);
    ImGui::SameLine();
    const bool keeps = button("Keep it");
    ImGui::SameLine();
    colored_text(fmt::format("There is already a file called {}.", to_replace_.filename().string()),
                 error_color);
    if (keeps) to_replace_.clear();
}

void SaveDialog::draw_name_row() {
    if (frames_to_focus_ > 0) focus_next_field();
    ImGui::SetNextItemWidth(std::min(Gui::current().scaled(340), ImGui::GetContentRegionAvail().x * 0.75F));
    if (text_field("Name", name_, "A name")) name_error_.clear();
    frames_to_focus_ = ImGui::IsItemActive() ? 0 : std::max(0, frames_to_focus_ - 1);
    const bool entered = ui_.requests.confirm && !folder_.is_being_retyped();
    ImGui::SameLine();
    const bool asked = primary_button("Save") || entered;
    key_tooltip("Save", "Enter");
    if (ui_.dialog == Dialog::Save) {
        ImGui::SameLine();
        wrap_for(Gui::current().scaled(400));
        choice_row(kind_, {"The world as it is", "A recording of how it got here"});
    }
    if (!name_error_.empty()) colored_text(name_error_, error_color);
    if (!asked) return;

    const std::string ending = extension();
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
        save(path);
}

void SaveDialog::save(const std::filesystem::path& path) {
    if (ui_.dialog == Dialog::SaveStamp)
        storage_.save_stamp(path, clipboard_.clip());
    else if (ui_.dialog == Dialog::Export)
        storage_.export_file(ui_.dialog_file, path);
    else
        persistence_.save(path, kind_);
    ui_.dialog = ui_.dialog == Dialog::Export ? Dialog::Open : Dialog::None;
}

}  // namespace scree
