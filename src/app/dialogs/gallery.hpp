#pragma once

#include <future>
#include <list>

#include "app/panels/panels.hpp"
#include "scree/files/scenes/scene_file.hpp"

namespace scree {

/// The scenes or the challenges that come with the program. Each thumbnail is made by running its scene for a
/// moment.
class Gallery {
public:
    explicit Gallery(Shelf shelf) : shelf_(shelf) {}

    /// Returns whether thumbnails are still to come.
    bool draw(Gui& gui, Session& session);

private:
    struct Entry {
        Scene scene;
        std::optional<Image> image;
    };

    bool make_thumbnails(const SharedCatalogue& materials);
    void read_scenes(const Catalogue& materials);

    Shelf shelf_;
    std::list<Entry> entries_;
    Workers workers_{1};
    std::optional<Sandbox> thumbnail_sandbox_;  ///< for the next thumbnail
    std::future<void> ticking_;
};

}  // namespace scree
