#pragma once

#include "app/dialogs/folder_view.hpp"

namespace scree {

/// Asks for the name and the folder of a save, a recording, a stamp, or an export from the library.
class SaveDialog {
public:
    /// `is_new` on the dialog's first frame.
    void draw(Gui& gui, Session& session, bool is_new);

private:
    void begin(const Session& session);
    std::string extension(const Session& session) const;
    void draw_name_row(Session& session);
    void draw_replace_prompt(Session& session);
    void save(Session& session, const std::filesystem::path& path) const;

    FolderView folder_;
    std::string name_;
    std::string name_error_;  ///< in the name that the player last tried
    int frames_to_focus_ = 0;
    FileKind kind_ = FileKind::Save;
    std::filesystem::path to_replace_;  ///< while the player is being asked
};

}  // namespace scree
