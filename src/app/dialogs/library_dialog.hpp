#pragma once

#include "app/dialogs/folder_view.hpp"

namespace scree {

/// The dialogs Open and Stamps: the library as cards, and a page on which to manage each entry.
class LibraryDialog {
public:
    /// `is_new` on the dialog's first frame.
    void draw(Gui& gui, Session& session, bool is_new);

private:
    void begin(Session& session);
    void reload(const Session& session);
    void draw_tabs(Session& session);
    void draw_entries(const Gui& gui, Session& session);
    void draw_page(const Gui& gui, Session& session);
    void draw_deleted_page(const Gui& gui, Session& session);
    void show_page(const Library::Entry& entry);

    Library::Section section_ = Library::Section::Worlds;
    FileCards cards_;
    FolderView folder_;
    int revision_read_ = 0;
    double time_read_ = 0;

    std::optional<Library::Entry> chosen_;  ///< the entry whose page is open
    std::string name_;                      ///< as the player is retyping it
    FileCards versions_;
};

/// A line that says what the player last did to the library, with a button that undoes it.
void draw_library_undo(Session& session);

}  // namespace scree
