#include "app/panels/materials/material_page.hpp"

#include <fmt/format.h>

#include <set>
#include "app/window/icons.hpp"

namespace scree {
namespace {

/// ImGui cannot wrap text of mixed colors, so each word is drawn as an item of its own.
void put_word(const std::string& word, ImU32 color) {
    if (width_of(word) + 1 > ImGui::GetContentRegionAvail().x) {
        ImGui::NewLine();
        ImGui::SetCursorPosX(ImGui::GetCursorPosX() + ImGui::GetFontSize());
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
    ui_.open_sheet(BottomSheet::Materials);
    ui_.requests.query = name;
}

void MaterialPage::draw_fact(const Fact& fact) {
    for (const auto& [words, is_name] : fact.phrases()) {
        for (std::size_t start = 0, end = 0; start < words.size(); start = end) {
            end = is_name ? words.size() : std::min(words.find(' ', start), words.size() - 1) + 1;
            put_word(display_name(words.substr(start, end - start)),
                     is_name ? accent_color : ImGui::GetColorU32(ImGuiCol_Text));
            if (is_name && !ui_.is_touch_layout && ImGui::IsItemHovered()) {
                const ImVec2 last = ImGui::GetItemRectMax();
                ImGui::GetWindowDrawList()->AddLine({ImGui::GetItemRectMin().x, last.y}, last, accent_color);
                if (ImGui::IsItemClicked()) follow_link(words);
            }
            ImGui::SameLine(0, 0);
        }
    }
    ImGui::NewLine();
}

/// A word in a line of text is too small for a finger, so the touch layout repeats the links as buttons.
void MaterialPage::draw_link_buttons(const std::vector<Fact>& facts) {
    std::set<std::string> drawn{editor_.brush.material};
    for (const Fact& fact : facts)
        for (const auto& [words, is_name] : fact.phrases()) {
            if (!is_name || !drawn.insert(words).second) continue;
            const std::string name = display_name(words);
            if (tile_button(icon::right, name, false,
                            std::min(width_of(name) + icon_button_width(), ImGui::GetWindowWidth() * 0.9F)))
                follow_link(words);
            ImGui::SameLine();
        }
    ImGui::NewLine();
}

void MaterialPage::draw_sections(const Gui& gui, const Material& material) {
    const ScrollingList list("facts");
    text(material.description);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, gui.scaled(2)});
    for (const auto& [title, facts] : sections_) {
        if (facts.empty()) continue;
        ImGui::Dummy({0, gui.scaled(8)});
        dim_text(title);
        ImGui::Separator();
        for (const Fact& fact : facts) draw_fact(fact);
        ImGui::PushID(title);
        if (gui.is_touch_layout()) draw_link_buttons(facts);
        ImGui::PopID();
    }
    ImGui::PopStyleVar();
}

void MaterialPage::draw(Gui& gui, FreeArea& space) {
    const Material& material = game_.catalogue().require(editor_.brush.material, {});
    if (catalogue_ != game_.shared_catalogue() || visited_.back() != material.name)
        show_material(material, game_.shared_catalogue());

    if (begin_side_panel(gui, "page", display_name(material.name), "F7", 320, space))
        ui_.show_material_page = false;
    ImGui::BeginDisabled(visited_.size() < 2);
    if (flat_button(fmt::format("{}  Back", icon::back))) {
        visited_.pop_back();
        editor_.choose_material(visited_.back());
        catalogue_.reset();
    }
    ImGui::EndDisabled();
    ImGui::SameLine();
    if (icon_button(icon::favorite, "Favorite", "", editor_.is_favorite(material.name)))
        editor_.toggle_favorite(material.name);
    ImGui::SameLine();
    dim_text(
        fmt::format("{}, {:g} kg/m³", display_name(std::string(name_of(material.behavior))), material.density));

    draw_sections(gui, material);
    end_panel();
}

}  // namespace scree
