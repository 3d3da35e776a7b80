#include "app/panels/material_editor.hpp"

#include <fmt/format.h>

#include "app/panels/material_form.hpp"
#include "scree/files/materials/material_file.hpp"
#include "scree/world/material_keys.hpp"

namespace scree {

void MaterialEditor::draw(Gui& gui, Session& session, FreeArea& space) {
    if (source_ != session.world().materials) {
        source_ = session.world().materials;
        draft_ = source_->library();
        is_dirty_ = false;
    }
    const float width = std::min(gui.scaled(340), (space.last.x - space.first.x) * 0.45F);
    space.last.x -= width;
    gui.begin_panel("editor", {space.last.x, space.first.y}, {width, space.last.y - space.first.y});
    if (title_row("Material editor", "M")) session.show_editor = false;
    draw_header(session);

    ImGui::BeginChild("keys");
    const auto material = std::ranges::find(draft_.materials, session.brush.material, &Material::name);
    MaterialForm form(gui, *source_);
    if (material != draft_.materials.end()) list_keys(form, *material);
    is_dirty_ = is_dirty_ || form.has_changed();
    if (ImGui::CollapsingHeader("Reactions")) draw_reactions(gui, session);
    ImGui::EndChild();
    ImGui::End();
    // Once a drag has ended, so that it is one step to undo.
    if (is_dirty_ && !ImGui::IsAnyItemActive()) apply(session);
}

void MaterialEditor::draw_header(Session& session) {
    std::vector<std::string> names = sorted_names(*source_);
    names.erase(names.begin());
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x * 0.7F);
    name_menu("##material", session.brush.material, names);
    ImGui::SameLine();
    if (ImGui::Button("Restore", {-1, 0})) restore(session);
    tooltip("Edits carry over to other worlds. This brings back the traits that the material came with.");

    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x * 0.38F);
    text_field("##name", new_name_, "New name");
    ImGui::SameLine();
    const auto original = std::ranges::find(draft_.materials, session.brush.material, &Material::name);
    if (ImGui::Button("Copy") && original != draft_.materials.end()) {
        Material copy = *original;
        copy.name = new_name_.empty() ? fmt::format("{}_{}", copy.name, draft_.materials.size()) : new_name_;
        copy.category = "custom";
        draft_.materials.push_back(copy);
        apply(session);
        const MaterialTable& table = session.materials();
        if (table.listed().size() > source_->listed().size())
            session.brush.material = table[table.listed().back()].name;
        new_name_.clear();
    }
    tooltip("Makes a new material, starting from this one");
    ImGui::SameLine();
    if (primary_button("Save as a file")) save(session);
    tooltip("All that differs from Scree's own materials. Open the file to use it again.");
}

void MaterialEditor::draw_reactions(const Gui& gui, const Session& session) {
    const std::string& name = session.brush.material;
    MaterialForm form(gui, *source_);
    for (Reaction& reaction : draft_.reactions) {
        if (reaction.between[0].name != name && reaction.between[1].name != name) continue;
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

/// By way of a material file, so that the editor can make nothing that a file could not.
void MaterialEditor::apply(Session& session) {
    is_dirty_ = false;
    try {
        MaterialLibrary checked;
        parse_materials(write_materials(draft_), "the editor", checked);
        session.game.adopt(std::make_shared<const MaterialTable>(std::move(checked)));
    } catch (const InputError& error) {
        session.notices.complain(error.what());
        draft_ = source_->library();
    }
}

void MaterialEditor::restore(Session& session) {
    const MaterialLibrary own = read_materials({});
    const auto original = std::ranges::find(own.materials, session.brush.material, &Material::name);
    const auto edited = std::ranges::find(draft_.materials, session.brush.material, &Material::name);
    if (original == own.materials.end() || edited == draft_.materials.end())
        return session.notices.tell("That is not one of Scree's own materials.");
    *edited = *original;
    apply(session);
}

void MaterialEditor::save(Session& session) const {
    const std::string text = write_materials(changes_between(read_materials({}), draft_));
    if (text.empty()) return session.notices.tell("Nothing differs from Scree's own materials yet.");
    session.storage.save_materials(text);
}

}  // namespace scree
