#include "app/panels/materials/material_editor.hpp"

#include "scree/game/hash.hpp"
#include "scree/world/material_keys.hpp"

namespace scree {

void MaterialEditor::draw(Gui& gui, Session& session, FreeArea& space) {
    if (source_ != session.game.shared_catalogue()) {
        source_ = session.game.shared_catalogue();
        draft_ = source_->library();
        names_ = MaterialNames(source_->materials());
        is_dirty_ = false;
    }
    const float width = std::min(gui.scaled(340), (space.last.x - space.first.x) * 0.45F);
    space.last.x -= width;
    gui.begin_panel("editor", {space.last.x, space.first.y}, {width, space.last.y - space.first.y});
    if (title_row("Material editor", "M")) session.ui.show_material_editor = false;
    draw_header(session);

    ImGui::BeginChild("keys");
    const auto material = std::ranges::find(draft_.materials, session.editor.brush.material, &Material::name);
    MaterialForm form(gui, names_);
    if (material != draft_.materials.end()) list_keys(form, *material);
    is_dirty_ = is_dirty_ || form.has_changed();
    if (ImGui::CollapsingHeader("Reactions")) draw_reactions(gui, session);
    ImGui::EndChild();
    ImGui::End();
    // Once a drag has ended, so that it is one step to undo.
    if (!is_dirty_ || ImGui::IsAnyItemActive()) return;
    session.catalogue_editor.edit(draft_);
    source_.reset();
}

void MaterialEditor::draw_header(Session& session) {
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x * 0.7F);
    name_menu("##material", session.editor.brush.material, names_.materials);
    ImGui::SameLine();
    const bool is_own = session.catalogue_editor.is_made(session.editor.brush.material);
    const Material* players = session.game.player_materials()->find(session.editor.brush.material);
    const Material* worlds = session.game.catalogue().find(session.editor.brush.material);
    const char* remark = players == nullptr ? "Only this world has this material. Copy makes it yours."
                         : worlds != nullptr && hash_of(*worlds) != hash_of(*players)
                             ? "This is the open world's version. Yours differs, and new worlds get yours."
                             : nullptr;
    ImGui::BeginDisabled(players == nullptr);
    if (ImGui::Button(is_own ? "Delete" : "Restore", {-1, 0}))
        is_own ? session.catalogue_editor.remove() : session.catalogue_editor.restore();
    ImGui::EndDisabled();
    tooltip(is_own
                ? "Yours is kept from one start to the next, until you delete it."
                : "Your edits are kept from one start to the next. This brings the material back as it came.");

    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x * 0.3F);
    text_field("##name", new_name_, "New name");
    ImGui::SameLine();
    if (ImGui::Button("Copy")) session.catalogue_editor.copy(std::exchange(new_name_, ""));
    tooltip("Makes a material of your own, starting from this one");
    ImGui::SameLine();
    ImGui::BeginDisabled(!is_own);
    if (ImGui::Button("Rename")) session.catalogue_editor.rename(std::exchange(new_name_, ""));
    ImGui::EndDisabled();
    ImGui::SameLine();
    if (primary_button("Export")) session.catalogue_editor.export_changes(draft_);
    tooltip("Saves all that differs from Scree's own materials as a file, to share or to put among the mods.");
    if (remark != nullptr) wrapped_dim_text(remark);
}

void MaterialEditor::draw_reactions(const Gui& gui, const Session& session) {
    const std::string& name = session.editor.brush.material;
    MaterialForm form(gui, names_);
    for (Reaction& reaction : draft_.reactions) {
        if (!reaction.involves(name)) continue;
        ImGui::PushID(static_cast<int>(&reaction - draft_.reactions.data()));
        form.field("between", reaction.between[0]);
        form.field("and", reaction.between[1]);
        form.field("the first becomes", reaction.into[0]);
        form.field("the second", reaction.into[1]);
        list_keys(form, reaction);
        ImGui::Separator();
        ImGui::PopID();
    }
    const bool adds = ImGui::Button("Add a reaction");
    tooltip("To stop one, set its chance to 0");
    if (adds) draft_.reactions.push_back({.between = {Selector{name}, Selector{name}}, .chance = Chance(0.1)});
    is_dirty_ = is_dirty_ || adds || form.has_changed();
}

}  // namespace scree
