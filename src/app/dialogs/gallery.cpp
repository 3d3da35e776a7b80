#include "app/dialogs/gallery.hpp"

#include <fmt/format.h>

#include "app/window/icons.hpp"
#include "scree/base/background.hpp"
#include "scree/files/scenes/scene_file.hpp"

namespace scree {

bool Gallery::make_thumbnails(const SharedCatalogue& materials) {
    const auto bare = std::ranges::find_if(entries_, [](const Entry& entry) { return !entry.image; });
    if (bare == entries_.end()) return false;
    constexpr int ticks_shown = 100;
    if (ticking_.valid()) {
        if (ticking_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return true;
        ticking_.get();
    }
    if (!model_) model_.emplace(bare->scene, materials, workers_);
    if (model_->world().tick == ticks_shown) {
        bare->image.emplace(view_of(model_->world(), Preview::largest_thumbnail * 2));
        model_.reset();
        return true;
    }
    ticking_ = in_background([this] {
        // A browser has only the frame's own time for this.
        const double deadline =
            model_->timings().total() + (platform::is_browser() ? 10 : 1000);  // milliseconds
        while (model_->world().tick < ticks_shown && model_->timings().total() < deadline) model_->tick();
    });
    return true;
}

void Gallery::read_scenes(const Catalogue& materials) {
    for (const std::string& name : builtin_scene_names(shelf_))
        entries_.emplace_back().scene = builtin_scene(name, materials, shelf_);
}

bool Gallery::draw(Gui& gui, Session& session) {
    const Catalogue& materials = *session.game.player_materials();
    if (entries_.empty()) read_scenes(materials);
    session.use_hint(Hint::Gallery);

    begin_dialog(gui, session, shelf_ == Shelf::Gallery ? "Gallery" : "Challenges", {1120, 900});
    ImGui::BeginChild("scenes");
    for (const Entry& entry : entries_) {
        ImGui::PushID(&entry);
        const std::string& title = entry.scene.title;
        if (card(gui, entry.image ? &*entry.image : nullptr, icon::gallery,
                 session.has_won(title) ? fmt::format("{}  {}", icon::done, title) : title,
                 entry.scene.description, 4)) {
            session.open(entry.scene);
            session.game.paused = false;
        }
        ImGui::PopID();
    }
    ImGui::EndChild();
    ImGui::End();
    return make_thumbnails(session.game.player_materials());
}

}  // namespace scree
