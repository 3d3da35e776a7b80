#pragma once

#include <future>
#include <list>

#include "app/panels/panels.hpp"

namespace scree {

/// The scenes that come with the program. Each thumbnail is made by running its scene for a moment.
class Gallery {
public:
    /// Returns whether thumbnails are still to come.
    bool draw(Gui& gui, Session& session);

private:
    struct Entry {
        Scene scene;
        std::optional<Image> image;
    };

    bool make_thumbnails(const MaterialTable& materials);

    std::list<Entry> entries_;
    std::future<Picture> next_thumbnail_;
};

}  // namespace scree
