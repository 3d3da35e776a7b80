#include "app/storage/library_editor.hpp"

#include "scree/files/disk.hpp"

namespace scree {

void LibraryEditor::attempt(const std::function<void(const Library&)>& work) {
    // A folder must not move while a version is being written into it.
    autosaver_.wait();
    ++revision_;
    try {
        work(autosaver_.library());
    } catch (const std::runtime_error& failure) {
        notices_.show_error(failure.what());
    }
}

Library::Entry LibraryEditor::rename(const Library::Entry& entry, const std::string& name) {
    Library::Entry renamed = entry;
    if (name == entry.name) return renamed;
    attempt([&](const Library& library) {
        renamed = library.rename(entry, name);
        changes_.push_back(
            {"Renamed " + entry.name, [&library, renamed, old = entry.name] { library.rename(renamed, old); }});
    });
    return renamed;
}

void LibraryEditor::duplicate(const Library::Entry& entry) {
    attempt([&](const Library& library) {
        // The player may have played in the copy by the time that this is undone, so it is not erased.
        changes_.push_back({"Duplicated " + entry.name,
                            [&library, copy = library.duplicate(entry)] { library.remove(copy); }});
    });
}

void LibraryEditor::remove(const Library::Entry& entry) {
    attempt([&](const Library& library) {
        changes_.push_back({"Deleted " + entry.name,
                            [&library, deleted = library.remove(entry)] { library.restore(deleted); }});
        autosaver_.note_deleted(entry.location);
    });
}

void LibraryEditor::restore(const Library::Entry& deleted) {
    attempt([&](const Library& library) {
        changes_.push_back({"Restored " + deleted.name,
                            [&library, restored = library.restore(deleted)] { library.remove(restored); }});
    });
}

void LibraryEditor::erase(const Library::Entry& deleted) {
    attempt([&](const Library& /*library*/) {
        erase_path(deleted.location);
        // The undo stack is cleared, because an earlier change in it may refer to the erased entry.
        changes_.clear();
    });
}

void LibraryEditor::undo() {
    if (changes_.empty()) return notices_.show_info("There is nothing to undo.");
    const Change change = std::move(changes_.back());
    changes_.pop_back();
    attempt([&](const Library& /*library*/) { change.undo(); });
}

}  // namespace scree
