#include "app/dialogs/gallery.hpp"

#include <fmt/format.h>

#include "app/window/icons.hpp"
#include "scree/base/background.hpp"
#include "scree/files/scenes/scene_file.hpp"

namespace scree {

bool Gallery::make_thumbnails(const SharedCatalogue& materials) {
    const auto pending = std::ranges::find_if(entries_, [](const Entry& entry) { return !entry.image; });
    if (pending == entries_.end()) return false;
    constexpr int ticks_shown = 100;
    if (ticking_.valid()) {
        if (ticking_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return true;
        ticking_.get();
    }
    if (!thumbnail_sandbox_) thumbnail_sandbox_.emplace(pending->scene, materials, workers_);
    if (thumbnail_sandbox_->world().tick == ticks_shown) {
        pending->image.emplace(view_of(thumbnail_sandbox_->world(), Preview::largest_thumbnail * 2));
        thumbnail_sandbox_.reset();
        return true;
    }
    ticking_ = in_background([this] {
        // In a browser this runs on the main thread, so it may take only part of a frame.
        const double deadline =
            thumbnail_sandbox_->timings().total() + (platform::is_browser() ? 10 : 1000);  // milliseconds
        while (thumbnail_sandbox_->world().tick < ticks_shown &&
               thumbnail_sandbox_->timings().total() < deadline)
            thumbnail_sandbox_->tick();
    });
    return true;
}

void Gallery::read_scenes(const Catalogue& materials) {
    for (const std::string& name : builtin_scene_names(shelf_))
        entries_.emplace_back().scene = builtin_scene(name, materials, shelf_);
}

void Gallery::draw_cards() {
    const ScrollingList list("scenes");
    for (const Entry& entry : entries_) {
        const std::string& title = entry.scene.title;
        const Score* best = wins_.best_score(title);
        const std::string record =
            best != nullptr ? fmt::format("Your best: {} {}. ", best->amount, best->unit) : "";
        if (draw_card({entry.image ? &*entry.image : nullptr, icon::gallery,
                       wins_.has_won(title) ? fmt::format("{}  {}", icon::done, title) : title,
                       record + entry.scene.description}) == CardClick::None)
            continue;
        opener_.open(entry.scene);
        game_.paused = false;
    }
}

bool Gallery::draw(Gui& gui) {
    if (entries_.empty()) read_scenes(*game_.player_materials());
    begin_dialog(gui, ui_, shelf_ == Shelf::Gallery ? "Gallery" : "Challenges", {1120, 900});
    draw_cards();
    end_panel();
    return make_thumbnails(game_.player_materials());
}

}  // namespace scree
