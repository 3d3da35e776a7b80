#pragma once

#include <list>

#include "app/panels/widgets.hpp"
#include "scree/files/library.hpp"

namespace scree {

/// A grid of cards for files, folders and kept worlds. A thumbnail is read when its card first comes into view.
class FileCards {
public:
    /// What a card gives besides its thumbnail.
    enum class Caption : std::uint8_t { Name, FileName, Date };

    struct Click {
        Library::Entry entry;
        bool is_folder = false;
        bool is_on_menu = false;  ///< it was on the card's menu button
    };

    /// Cards that it has already keep their thumbnails.
    void show(const std::vector<Library::Entry>& entries);
    bool empty() const { return cards_.empty(); }
    std::optional<Click> draw(const Gui& gui, Caption caption, bool has_menus);

private:
    struct Card {
        Library::Entry entry;
        bool is_folder = false;
        std::optional<std::string> summary;  ///< none until it has been read
        std::optional<Image> image;

        void read();
    };

    static std::string title_of(const Library::Entry& entry, Caption caption, bool is_read);

    std::list<Card> cards_;
};

}  // namespace scree
