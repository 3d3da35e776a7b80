#pragma once

#include "app/dialogs/folder_view.hpp"
#include "app/storage/library_editor.hpp"
#include "app/storage/opener.hpp"
#include "app/storage/storage.hpp"

namespace scree {

/// The dialogs Open and Stamps: the library as cards, and a page on which to manage each entry.
class LibraryDialog {
public:
    LibraryDialog(UiState& ui, LibraryEditor& library_editor, Opener& opener, Storage& storage, Page* page)
        : ui_(ui), library_editor_(library_editor), opener_(opener), storage_(storage), page_(page) {}

    /// Resets the dialog and reads the library. Call it when the dialog opens.
    void begin();
    void draw(Gui& gui);

private:
    void reload();
    void draw_tabs();
    void draw_entries();
    void draw_page(const Gui& gui);
    void draw_deleted_page();
    void export_entry(const Library::Entry& entry);
    void show_page(const Library::Entry& entry);

    UiState& ui_;
    LibraryEditor& library_editor_;
    Opener& opener_;
    Storage& storage_;
    Page* page_;

    Library::Section section_ = Library::Section::Worlds;
    FileCards cards_;
    FolderView folder_;
    int revision_read_ = 0;
    double time_read_ = 0;

    std::optional<Library::Entry> chosen_;  ///< The entry whose page is open.
    std::string name_;                      ///< The entry's name, as the player is typing it.
    FileCards versions_;
};

/// Draws a line that says what the player last did to the library, with a button that undoes it.
void draw_library_undo(LibraryEditor& library_editor);

}  // namespace scree
