#pragma once

#include <list>

#include "app/widgets/cards.hpp"
#include "scree/files/library.hpp"

namespace scree {

/// A grid of cards for files, folders and kept worlds. A thumbnail is read when its card first comes into view.
class FileCards {
public:
    /// The text that a card shows as its title.
    enum class Caption : std::uint8_t { Name, FileName, Date };

    struct Click {
        Library::Entry entry;
        bool is_folder = false;
        bool is_on_menu = false;  ///< The click was on the card's menu button, or was a right click.
    };

    /// Replaces the list of cards. An entry that was in the old list keeps its thumbnail.
    void show(const std::vector<Library::Entry>& entries);
    bool empty() const { return files_.empty(); }
    std::optional<Click> draw(Caption caption, bool has_menus);

private:
    struct File {
        Library::Entry entry;
        bool is_folder = false;
        std::optional<std::string> summary;  ///< This is empty until the file has been read.
        std::optional<Image> image;

        void read();
    };

    static std::string title_of(const Library::Entry& entry, Caption caption, bool is_read);

    std::list<File> files_;
};

}  // namespace scree
