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
        case Section::Stamps: return "No stamps yet. Select something with S, and press Ctrl+Shift+C.";
        case Section::OtherFiles:
            return "This browser stores no other files. Pictures and GIFs are only downloaded.";
        default: return "What you delete waits here, until you erase it.";
    }
}

/// Stays on the line if a button with this label fits there.
void same_line_if_fits(const char* label) {
    ImGui::SameLine();
    if (ImGui::GetContentRegionAvail().x < ImGui::CalcTextSize(label).x + 2 * ImGui::GetStyle().FramePadding.x)
        ImGui::NewLine();
}

bool next_button(const char* label) {
    same_line_if_fits(label);
    return ImGui::Button(label);
}

void export_entry(Session& session, const Library::Entry& entry) {
    if (session.page != nullptr)
        return session.storage.export_file(entry.file,
                                           as_file_name(entry.name) + entry.file.extension().string());
    session.ui.dialog_file = entry.file;
    session.ui.dialog = Dialog::Export;
    session.ui.requests.focus_pending = true;
}

}  // namespace

void draw_library_undo(Session& session) {
    const std::string change = session.library_editor.last_change();
    if (change.empty()) return;
    if (ImGui::Button(fmt::format("{}  Undo", icon::undo).c_str())) session.library_editor.undo();
    key_tooltip("Undo", "Ctrl+Z");
    ImGui::SameLine();
    dim_text(change);
}

void LibraryDialog::begin(Session& session) {
    section_ = session.ui.dialog == Dialog::Stamps ? Section::Stamps : Section::Worlds;
    chosen_.reset();
    folder_.enter(folder_.folder().empty() ? session.storage.folder() : folder_.folder());
    // The open world belongs in the list as it is now.
    session.persistence.keep_open_world();
    reload(session);
}

void LibraryDialog::reload(const Session& session) {
    const std::vector<Library::Entry> entries = session.autosaver.library().list(section_);
    cards_.show(entries);
    revision_read_ = session.library_editor.revision();
    time_read_ = ImGui::GetTime();
    if (!chosen_) return;
    auto found = std::ranges::find(entries, chosen_->file, &Library::Entry::file);
    if (found == entries.end())
        found = std::ranges::find(entries, chosen_->location, &Library::Entry::location);
    if (found == entries.end()) return chosen_.reset();
    show_page(*found);
}

void LibraryDialog::draw(Gui& gui, Session& session, bool is_new) {
    // Other windows write to the library too.
    constexpr double seconds_between_reads = 2;
    if (is_new) begin(session);
    if (revision_read_ != session.library_editor.revision() ||
        (ImGui::GetTime() - time_read_ > seconds_between_reads && !ImGui::IsAnyMouseDown()))
        reload(session);

    begin_dialog(gui, session, session.ui.dialog == Dialog::Stamps ? "Stamps" : "Open", {900, 600});
    if (!chosen_) draw_tabs(session);
    if (chosen_ && section_ == Section::Deleted) {
        draw_deleted_page(gui, session);
    } else if (chosen_) {
        draw_page(gui, session);
    } else if (section_ == Section::OtherFiles && session.page == nullptr) {
        if (const auto clicked = folder_.draw(gui, session)) session.opener.open_file(*clicked);
    } else {
        draw_entries(gui, session);
    }
    ImGui::End();
}

void LibraryDialog::draw_tabs(Session& session) {
    const std::array<std::pair<Section, const char*>, 4> tabs{{{Section::Worlds, "My worlds"},
                                                               {Section::Stamps, "Stamps"},
                                                               {Section::OtherFiles, "Files"},
                                                               {Section::Deleted, "Deleted"}}};
    for (const auto& [section, label] : tabs) {
        if (section != Section::Worlds) same_line_if_fits(label);
        if (flat_button(label, section == section_) && std::exchange(section_, section) != section)
            reload(session);
    }
    if (session.page == nullptr) return;
    same_line_if_fits("From this device");
    if (primary_button("From this device")) session.page->pick_file();
    if (next_button("Download everything")) session.page->download_everything();
    tooltip("Your worlds, stamps, materials and settings, as one zip file. Open it here to bring them back.");
}

void LibraryDialog::draw_entries(const Gui& gui, Session& session) {
    draw_library_undo(session);
    ImGui::BeginChild("entries");
    if (cards_.empty()) wrapped_dim_text(text_when_empty(section_));
    const auto caption =
        section_ == Section::OtherFiles ? FileCards::Caption::FileName : FileCards::Caption::Name;
    const std::optional<FileCards::Click> click = cards_.draw(gui, caption, true);
    ImGui::EndChild();
    if (!click) return;
    if (click->is_on_menu || section_ == Section::Deleted)
        show_page(click->entry);
    else
        session.opener.open_entry(click->entry);
}

void LibraryDialog::show_page(const Library::Entry& entry) {
    // The player may be partway through typing a name.
    if (!chosen_ || chosen_->name != entry.name) name_ = entry.name;
    chosen_ = entry;
    std::vector<Library::Entry> versions{entry};
    append(versions, Library::earlier_versions(entry));
    versions_.show(versions);
}

void LibraryDialog::draw_page(const Gui& gui, Session& session) {
    bool leaves = ImGui::Button(fmt::format("{}  Back", icon::back).c_str());
    ImGui::SameLine();
    ImGui::SetNextItemWidth(std::min(gui.scaled(300), ImGui::GetContentRegionAvail().x));
    text_field("##name", name_, "A name");
    tooltip("Type here to rename it");
    if (ImGui::IsItemDeactivatedAfterEdit()) {
        chosen_ = session.library_editor.rename(*chosen_, name_);
        name_ = chosen_->name;
    }
    const Library::Entry entry = *chosen_;
    same_line_if_fits("Open");
    if (primary_button("Open")) session.opener.open_entry(entry);
    if (next_button("Duplicate")) {
        session.library_editor.duplicate(entry);
        leaves = true;
    }
    if (next_button("Export")) export_entry(session, entry);
    if (next_button("Delete")) session.library_editor.remove(entry);
    draw_library_undo(session);

    ImGui::Spacing();
    wrapped_dim_text(entry.is_kept() ? "Its versions, the newest first. If you change an earlier one, that is "
                                       "kept as a world of its own."
                                     : "This is a file, which the game never changes by itself.");
    ImGui::BeginChild("versions");
    if (const auto click = versions_.draw(gui, FileCards::Caption::Date, false))
        click->entry.file == entry.file ? session.opener.open_entry(entry)
                                        : session.opener.open_file(click->entry.file);
    ImGui::EndChild();
    if (leaves) chosen_.reset();
}

void LibraryDialog::draw_deleted_page(const Gui& gui, Session& session) {
    const Library::Entry entry = *chosen_;
    if (ImGui::Button(fmt::format("{}  Back", icon::back).c_str())) chosen_.reset();
    ImGui::Spacing();
    heading(entry.name);
    wrapped_dim_text("Erasing frees its space, and cannot be undone.");
    ImGui::Spacing();
    if (primary_button("Restore")) session.library_editor.restore(entry);
    if (next_button("Erase for good")) session.library_editor.erase(entry);
    ImGui::BeginChild("versions");
    versions_.draw(gui, FileCards::Caption::Date, false);
    ImGui::EndChild();
}

}  // namespace scree
