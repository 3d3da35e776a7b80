#pragma once

#include <functional>

#include "app/storage/autosaver.hpp"

namespace scree {

/// The operations by which the player manages the library, with an undo stack of their own. A change that fails
/// is reported as a notice.
class LibraryEditor {
public:
    LibraryEditor(Autosaver& autosaver, Notices& notices) : autosaver_(autosaver), notices_(notices) {}

    const Library& library() const { return autosaver_.library(); }

    /// Returns the entry as it is afterward.
    Library::Entry rename(const Library::Entry& entry, const std::string& name);
    void duplicate(const Library::Entry& entry);
    void remove(const Library::Entry& entry);
    void restore(const Library::Entry& deleted);
    /// Erases a deleted entry for good. This is the only change that cannot be undone.
    void erase(const Library::Entry& deleted);

    /// A description of what `undo` would take back, such as "Deleted Castle", or an empty string.
    std::string last_change() const { return changes_.empty() ? "" : changes_.back().description; }
    void undo();
    /// A counter that grows with each change, so that a list knows when to read the library again.
    int revision() const { return revision_; }

private:
    struct Change {
        std::string description;
        std::function<void()> undo;
    };

    void attempt(const std::function<void(const Library&)>& work);

    Autosaver& autosaver_;
    Notices& notices_;
    std::vector<Change> changes_;
    int revision_ = 0;
};

}  // namespace scree
