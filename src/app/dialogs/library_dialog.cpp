#include "app/dialogs/library_dialog.hpp"

#include <fmt/format.h>

#include "app/window/icons.hpp"
#include "scree/files/file_names.hpp"

namespace scree {
namespace {

using Section = Library::Section;

const char* text_when_empty(Section section) {
    switch (section) {
        case Section::Worlds: return "Nothing here yet. Every world that you change is kept here as you play.";
        case Section::Stamps: return "No stamps yet. Select something, and choose \"Keep as a stamp\".";
        case Section::OtherFiles:
            return "This browser stores no other files. Pictures and GIFs are only downloaded.";
        default: return "What you delete waits here, until you erase it.";
    }
}

bool next_button(const char* label) {
    ImGui::SameLine();
    return button(label);
}

}  // namespace

void draw_library_undo(LibraryEditor& library_editor) {
    const std::string change = library_editor.last_change();
    if (change.empty()) return;
    if (button(fmt::format("{}  Undo", icon::undo))) library_editor.undo();
    key_tooltip("Undo", "Ctrl+Z");
    ImGui::SameLine();
    dim_text(change);
}

void LibraryDialog::begin() {
    section_ = ui_.dialog == Dialog::Stamps ? Section::Stamps : Section::Worlds;
    chosen_.reset();
    folder_.enter(folder_.folder().empty() ? storage_.folder() : folder_.folder());
    reload();
}

void LibraryDialog::reload() {
    const std::vector<Library::Entry> entries = library_editor_.library().list(section_);
    cards_.show(entries);
    revision_read_ = library_editor_.revision();
    time_read_ = ImGui::GetTime();
    if (!chosen_) return;
    auto found = std::ranges::find(entries, chosen_->file, &Library::Entry::file);
    if (found == entries.end())
        found = std::ranges::find(entries, chosen_->location, &Library::Entry::location);
    if (found == entries.end()) return chosen_.reset();
    show_page(*found);
}

void LibraryDialog::draw(Gui& gui) {
    // Other windows write to the library too.
    constexpr double seconds_between_reads = 2;
    if (revision_read_ != library_editor_.revision() ||
        (ImGui::GetTime() - time_read_ > seconds_between_reads && !ImGui::IsAnyMouseDown()))
        reload();

    begin_dialog(gui, ui_, ui_.dialog == Dialog::Stamps ? "Stamps" : "Open", {900, 600});
    if (!chosen_) draw_tabs();
    if (chosen_ && section_ == Section::Deleted) {
        draw_deleted_page();
    } else if (chosen_) {
        draw_page(gui);
    } else if (section_ == Section::OtherFiles && page_ == nullptr) {
        if (const auto clicked = folder_.draw(storage_.folder())) opener_.open_file(*clicked);
    } else {
        draw_entries();
    }
    end_panel();
}

void LibraryDialog::draw_tabs() {
    const std::array<std::pair<Section, const char*>, 4> tabs{{{Section::Worlds, "My worlds"},
                                                               {Section::Stamps, "Stamps"},
                                                               {Section::OtherFiles, "Files"},
                                                               {Section::Deleted, "Deleted"}}};
    for (const auto& [section, label] : tabs) {
        if (section != Section::Worlds) ImGui::SameLine();
        if (flat_button(label, section == section_) && std::exchange(section_, section) != section) reload();
    }
    if (page_ == nullptr) return;
    ImGui::SameLine();
    if (primary_button("From this device")) page_->pick_file();
    if (next_button("Download everything")) page_->download_everything();
    tooltip("Your worlds, stamps, materials and settings, as one zip file. Open it here to bring them back.");
}

void LibraryDialog::draw_entries() {
    draw_library_undo(library_editor_);
    const ScrollingList list("entries");
    if (cards_.empty()) dim_text(text_when_empty(section_));
    const auto caption =
        section_ == Section::OtherFiles ? FileCards::Caption::FileName : FileCards::Caption::Name;
    const std::optional<FileCards::Click> click = cards_.draw(caption, true);
    if (!click) return;
    if (click->is_on_menu || section_ == Section::Deleted)
        show_page(click->entry);
    else
        opener_.open_entry(click->entry);
}

void LibraryDialog::show_page(const Library::Entry& entry) {
    // The player may be partway through typing a name.
    if (!chosen_ || chosen_->name != entry.name) name_ = entry.name;
    chosen_ = entry;
    std::vector<Library::Entry> versions{entry};
    append(versions, Library::earlier_versions(entry));
    versions_.show(versions);
}

void LibraryDialog::export_entry(const Library::Entry& entry) {
    if (page_ != nullptr)
        return storage_.export_file(entry.file, as_file_name(entry.name) + entry.file.extension().string());
    ui_.dialog_file = entry.file;
    ui_.dialog = Dialog::Export;
    ui_.requests.focus_pending = true;
}

void LibraryDialog::draw_page(const Gui& gui) {
    bool leaves = button(fmt::format("{}  Back", icon::back));
    ImGui::SameLine();
    ImGui::SetNextItemWidth(std::min(gui.scaled(300), ImGui::GetContentRegionAvail().x));
    text_field("Name", name_, "A name");
    tooltip("Type here to rename it");
    if (ImGui::IsItemDeactivatedAfterEdit()) {
        chosen_ = library_editor_.rename(*chosen_, name_);
        name_ = chosen_->name;
    }
    const Library::Entry entry = *chosen_;
    ImGui::SameLine();
    if (primary_button("Open")) opener_.open_entry(entry);
    if (next_button("Duplicate")) {
        library_editor_.duplicate(entry);
        leaves = true;
    }
    if (next_button("Export")) export_entry(entry);
    if (next_button("Delete")) library_editor_.remove(entry);
    draw_library_undo(library_editor_);

    ImGui::Spacing();
    dim_text(entry.is_kept() ? "Its versions, the newest first. If you change an earlier one, that is "
                               "kept as a world of its own."
                             : "This is a file, which the game never changes by itself.");
    const ScrollingList list("versions");
    if (const auto click = versions_.draw(FileCards::Caption::Date, false))
        click->entry.file == entry.file ? opener_.open_entry(entry) : opener_.open_file(click->entry.file);
    if (leaves) chosen_.reset();
}

void LibraryDialog::draw_deleted_page() {
    const Library::Entry entry = *chosen_;
    if (button(fmt::format("{}  Back", icon::back))) chosen_.reset();
    ImGui::Spacing();
    heading(entry.name);
    dim_text("Erasing frees its space, and cannot be undone.");
    ImGui::Spacing();
    if (primary_button("Restore")) library_editor_.restore(entry);
    if (next_button("Erase for good")) library_editor_.erase(entry);
    const ScrollingList list("versions");
    versions_.draw(FileCards::Caption::Date, false);
}

}  // namespace scree
