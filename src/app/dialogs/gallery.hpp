#pragma once

#include <future>
#include <list>

#include "app/session/wins.hpp"
#include "app/storage/opener.hpp"
#include "app/widgets/cards.hpp"
#include "app/widgets/frames.hpp"
#include "scree/files/scenes/scene_file.hpp"

namespace scree {

/// The dialog that offers the built-in scenes or challenges. Each thumbnail is made by running its scene for a
/// moment.
class Gallery {
public:
    Gallery(Shelf shelf, UiState& ui, Opener& opener, Game& game, const Wins& wins)
        : ui_(ui), opener_(opener), game_(game), wins_(wins), shelf_(shelf) {}

    /// Returns whether thumbnails are still to come.
    bool draw(Gui& gui);

private:
    struct Entry {
        Scene scene;
        std::optional<Image> image;
    };

    bool make_thumbnails(const SharedCatalogue& materials);
    void draw_cards();
    void read_scenes(const Catalogue& materials);

    UiState& ui_;
    Opener& opener_;
    Game& game_;
    const Wins& wins_;

    Shelf shelf_;
    std::list<Entry> entries_;
    Workers workers_{1};
    std::optional<Sandbox> thumbnail_sandbox_;  ///< The scene that is being run for the next thumbnail.
    std::future<void> ticking_;
};

}  // namespace scree
