#pragma once

#include "app/dialogs/folder_view.hpp"
#include "app/editing/clipboard.hpp"
#include "app/storage/persistence.hpp"

namespace scree {

/// The dialog that asks for the name and the folder of a save, a recording, a stamp, or an export from the
/// library.
class SaveDialog {
public:
    SaveDialog(UiState& ui, Persistence& persistence, Storage& storage, const Autosaver& autosaver,
               const Clipboard& clipboard)
        : ui_(ui), persistence_(persistence), storage_(storage), autosaver_(autosaver), clipboard_(clipboard) {}

    /// Resets the dialog, and suggests a folder and a name. Call it when the dialog opens.
    void begin();
    void draw(Gui& gui);

private:
    std::string extension() const;
    void draw_name_row();
    void draw_replace_prompt();
    void save(const std::filesystem::path& path);

    UiState& ui_;
    Persistence& persistence_;
    Storage& storage_;
    const Autosaver& autosaver_;
    const Clipboard& clipboard_;

    FolderView folder_;
    std::string name_;
    std::string name_error_;  ///< What is wrong with the name that the player last tried.
    int frames_to_focus_ = 0;
    FileKind kind_ = FileKind::Save;
    /// The existing file that the player is being asked about, or empty.
    std::filesystem::path to_replace_;
};

}  // namespace scree
