#include "app/panels/materials/material_page.hpp"

#include <fmt/format.h>

#include "app/window/icons.hpp"

namespace scree {
namespace {

/// ImGui cannot wrap text of mixed colors, so each word is drawn as an item of its own.
void put_word(const std::string& word, ImU32 color) {
    if (ImGui::CalcTextSize(word.c_str()).x > ImGui::GetContentRegionAvail().x) {
        ImGui::NewLine();
        ImGui::SetCursorPosX(ImGui::GetFontSize());
    }
    colored_text(word, color);
}

}  // namespace

void MaterialPage::show_material(const Material& material, const SharedCatalogue& catalogue) {
    if (visited_.empty() || visited_.back() != material.name) visited_.push_back(material.name);
    catalogue_ = catalogue;
    sections_ = {{"What it does", properties_of(material)},
                 {"What it becomes", changes_of(material)},
                 {"Reactions", reactions_of(material, *catalogue)},
                 {"What makes it", origins_of(material, *catalogue)}};
    for (const std::string& tag : material.tags)
        sections_.front().second.emplace_back().say("Counts as ").name(tag);
}

/// A link to a material opens its page, and a link to a tag searches the palette for that tag.
void MaterialPage::follow_link(const std::string& name) {
    if (game_.catalogue().find(name) != nullptr) return editor_.choose_material(name);
    settings_.show_palette = true;
    ui_.requests.query = name;
}

void MaterialPage::draw_fact(const Fact& fact) {
    for (const auto& [words, is_name] : fact.phrases()) {
        for (std::size_t start = 0, end = 0; start < words.size(); start = end) {
            end = is_name ? words.size() : std::min(words.find(' ', start), words.size() - 1) + 1;
            put_word(display_name(words.substr(start, end - start)),
                     is_name ? accent_color : ImGui::GetColorU32(ImGuiCol_Text));
            if (is_name && ImGui::IsItemHovered()) {
                const ImVec2 last = ImGui::GetItemRectMax();
                ImGui::GetWindowDrawList()->AddLine({ImGui::GetItemRectMin().x, last.y}, last, accent_color);
                if (ImGui::IsItemClicked()) follow_link(words);
            }
            ImGui::SameLine(0, 0);
        }
    }
    ImGui::NewLine();
}

void MaterialPage::draw(Gui& gui, FreeArea& space) {
    const Material& material = game_.catalogue().require(editor_.brush.material, {});
    if (catalogue_ != game_.shared_catalogue() || visited_.back() != material.name)
        show_material(material, game_.shared_catalogue());

    const float width = std::min(gui.scaled(320), (space.last.x - space.first.x) * 0.45F);
    space.last.x -= width;
    gui.begin_panel("page", {space.last.x, space.first.y}, {width, space.last.y - space.first.y});
    if (title_row(display_name(material.name), "F7")) ui_.show_material_page = false;
    ImGui::BeginDisabled(visited_.size() < 2);
    if (flat_button(fmt::format("{}  Back", icon::back))) {
        visited_.pop_back();
        editor_.choose_material(visited_.back());
        catalogue_.reset();
    }
    ImGui::EndDisabled();
    ImGui::SameLine();
    dim_text(
        fmt::format("{}, {:g} kg/m³", display_name(std::string(name_of(material.behavior))), material.density));

    ImGui::BeginChild("facts");
    ImGui::PushTextWrapPos();
    text(material.description);
    ImGui::PopTextWrapPos();
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, gui.scaled(2)});
    for (const auto& [title, facts] : sections_) {
        if (facts.empty()) continue;
        ImGui::Dummy({0, gui.scaled(8)});
        dim_text(title);
        ImGui::Separator();
        for (const Fact& fact : facts) draw_fact(fact);
    }
    ImGui::PopStyleVar();
    ImGui::EndChild();
    ImGui::End();
}

}  // namespace scree
