#pragma once

#include "app/dialogs/file_cards.hpp"
#include "app/widgets/frames.hpp"

namespace scree {

/// A file browser. It shows the files of one folder that Scree can open as cards, with controls that lead to
/// other folders.
class FolderView {
public:
    void enter(const std::filesystem::path& folder);
    const std::filesystem::path& folder() const { return folder_; }
    /// Whether the player is partway through typing another folder's path.
    bool is_being_retyped() const { return typed_ != folder_.string(); }

    /// Returns the file that was clicked, if any. A browser stores only one folder, so there the controls are
    /// hidden.
    std::optional<std::filesystem::path> draw(const std::filesystem::path& saves_folder);

private:
    std::filesystem::path folder_;
    std::string typed_;
    FileCards cards_;
};

}  // namespace scree
