#include "app/dialogs/gallery.hpp"

#include <fmt/format.h>

#include "app/window/icons.hpp"
#include "scree/files/scenes/scene_file.hpp"

namespace scree {

bool Gallery::make_thumbnails(const SharedCatalogue& materials) {
    const auto bare = std::ranges::find_if(entries_, [](const Entry& entry) { return !entry.image; });
    if (bare == entries_.end()) return false;
    if (!next_thumbnail_.valid()) {
        next_thumbnail_ = std::async(std::launch::async, [scene = bare->scene, materials] {
            constexpr int ticks_shown = 100;
            Workers workers(1);
            Sandbox sandbox(scene, materials, workers);
            while (sandbox.world().tick < ticks_shown) sandbox.tick();
            return view_of(sandbox.world(), Preview::largest_thumbnail * 2);
        });
    }
    if (next_thumbnail_.wait_for(std::chrono::seconds(0)) == std::future_status::ready)
        bare->image.emplace(next_thumbnail_.get());
    return true;
}

void Gallery::read_scenes(const Catalogue& materials) {
    for (const std::string& name : builtin_scene_names(shelf_))
        entries_.emplace_back().scene = builtin_scene(name, materials, shelf_);
}

bool Gallery::draw(Gui& gui, Session& session) {
    const Catalogue& materials = *session.game.own_materials();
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
    return make_thumbnails(session.game.own_materials());
}

}  // namespace scree
