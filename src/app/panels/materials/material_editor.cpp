#include "app/panels/materials/material_editor.hpp"

#include "scree/game/hash.hpp"
#include "scree/world/materials/material_keys.hpp"

namespace scree {

void MaterialEditor::draw(Gui& gui, FreeArea& space) {
    if (source_ != game_.shared_catalogue()) {
        source_ = game_.shared_catalogue();
        draft_ = source_->library();
        names_ = MaterialNames(source_->materials());
        is_dirty_ = false;
    }
    if (begin_side_panel(gui, "editor", "Material editor", "M", shows_script_ ? ScriptPane::width : 340, space))
        ui_.show_material_editor = false;
    draw_header();
    choice_row(shows_script_, {"Keys", "Script"});
    shows_script_ ? draw_script(gui) : draw_keys(gui);
    end_panel();
    // The draft is applied only when a drag has ended, so that the edit is one undo step.
    if (!is_dirty_ || (ImGui::IsAnyItemActive() && !shows_script_)) return;
    catalogue_editor_.edit(draft_);
    source_.reset();
}

void MaterialEditor::draw_keys(const Gui& gui) {
    const ScrollingList list("keys");
    const auto material = std::ranges::find(draft_.materials, brush_.material, &Material::name);
    MaterialForm form(gui, names_);
    if (material != draft_.materials.end()) list_keys(form, *material);
    is_dirty_ = is_dirty_ || form.has_changed();
    if (folding_header("Reactions")) draw_reactions(gui);
}

void MaterialEditor::draw_script(Gui& gui) {
    Material* material = draft_.find(brush_.material);
    if (material == nullptr) return;
    ScriptPane::Subject subject{material->name, material->script};
    for (const StoppedScript& stopped : game_.shown().stopped_scripts)
        if (stopped.material == material->name) subject.stopped_by = stopped.error;
    const std::optional<Script> edited = script_pane_.draw(gui, subject);
    if (!edited) return;
    material->script = *edited;
    is_dirty_ = true;
}

void MaterialEditor::draw_header() {
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x * 0.7F);
    name_menu("Material", brush_.material, names_.materials);
    ImGui::SameLine();
    const bool is_own = catalogue_editor_.is_made(brush_.material);
    const Material* players = game_.player_materials()->find(brush_.material);
    const Material* worlds = game_.catalogue().find(brush_.material);
    const char* remark = players == nullptr ? "Only this world has this material. Copy makes it yours."
                         : worlds != nullptr && hash_of(*worlds) != hash_of(*players)
                             ? "This is the open world's version. Yours differs, and new worlds get yours."
                             : nullptr;
    ImGui::BeginDisabled(players == nullptr);
    if (button(is_own ? "Delete" : "Restore", {-1, 0}))
        is_own ? catalogue_editor_.remove() : catalogue_editor_.restore();
    ImGui::EndDisabled();
    tooltip(is_own
                ? "Yours is kept from one start to the next, until you delete it."
                : "Your edits are kept from one start to the next. This brings the material back as it came.");

    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x * 0.3F);
    text_field("New name", new_name_, "New name");
    ImGui::SameLine();
    if (button("Copy")) catalogue_editor_.copy(std::exchange(new_name_, ""));
    tooltip("Makes a material of your own, starting from this one");
    ImGui::SameLine();
    ImGui::BeginDisabled(!is_own);
    if (button("Rename")) catalogue_editor_.rename(std::exchange(new_name_, ""));
    ImGui::EndDisabled();
    ImGui::SameLine();
    if (primary_button("Export")) catalogue_editor_.export_changes(draft_);
    tooltip("Saves all that differs from Scree's own materials as a file, to share or to put among the mods.");
    if (remark != nullptr) dim_text(remark);
}

void MaterialEditor::draw_reactions(const Gui& gui) {
    const std::string& name = brush_.material;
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
    const bool adds = button("Add a reaction");
    tooltip("To stop one, set its chance to 0");
    if (adds) draft_.reactions.push_back({.between = {Selector{name}, Selector{name}}, .chance = Chance(0.1)});
    is_dirty_ = is_dirty_ || adds || form.has_changed();
}

}  // namespace scree
