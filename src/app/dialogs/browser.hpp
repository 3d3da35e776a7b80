#pragma once

#include <list>

#include "app/panels/panels.hpp"

namespace scree {

/// The dialogs that open and save worlds and stamps, over the thumbnails of a folder.
class Browser {
public:
    /// `is_new` on the first frame of a dialog.
    void draw(Gui& gui, Session& session, bool is_new);

private:
    struct Entry {
        std::filesystem::path path;
        bool is_folder = false;
        std::filesystem::file_time_type time;
        std::optional<std::string> detail;  ///< read when it first comes into view
        std::optional<Image> image;
    };

    void enter(const std::filesystem::path& folder);
    void draw_folder_row(const Session& session);
    void draw_name_row(Session& session);
    void draw_entries(const Gui& gui, Session& session, bool saves);
    void save(Session& session, const std::filesystem::path& path) const;

    std::filesystem::path folder_;
    std::string typed_folder_;
    std::list<Entry> entries_;
    std::string name_;
    int frames_to_focus_ = 0;
    FileKind kind_ = FileKind::Save;
    std::filesystem::path to_replace_;  ///< while the player is being asked
};

}  // namespace scree
