#include <set>

#include "app/dialogs/dialogs.hpp"

namespace scree {
namespace {

struct MenuSection {
    const char* title;
    std::vector<std::string_view> actions;
};

/// The actions that are wanted most, and then all the others.
std::vector<MenuSection> menu_sections() {
    std::vector<MenuSection> sections{
        {"Worlds", {"Gallery", "Challenges", "New", "Open", "Save", "Share", "Invite", "Reset", "Clear"}},
        {"The game", {"Settings", "Help", "Mute", "Full screen"}},
        {"The view", {"View mode", "Day, dusk or night", "Screenshot", "Record a GIF"}},
        {"Making things",
         {"Paste", "Stamps", "About the material", "Material editor", "Mods", "Make a challenge"}}};
    std::set<std::string_view> listed{"", "Menu"};
    if (platform::is_browser()) listed.insert({"GPU engine", "Quit"});
    for (const MenuSection& section : sections) listed.insert(section.actions.begin(), section.actions.end());
    sections.push_back({"All else"});
    for (const Action& action : actions())
        if (!listed.contains(action.name)) sections.back().actions.push_back(action.name);
    return sections;
}

}  // namespace

void draw_menu(Gui& gui, UiState& ui, ActionRunner& actions) {
    begin_dialog(gui, ui, "Menu", {820, 640});
    const float room = ImGui::GetContentRegionAvail().x;
    const float gap = ImGui::GetStyle().ItemSpacing.x;
    const float width = std::floor(
        (room + gap) / std::max(1.0F, std::floor(room / gui.scaled(gui.is_touch_layout() ? 150 : 190))) - gap);
    const Action* chosen = nullptr;
    for (const MenuSection& section : menu_sections()) {
        dim_text(section.title);
        for (const std::string_view name : section.actions) {
            const Action& action = action_named(name);
            if (tile_button(action.icon, std::string(name), actions.is_on(action), width)) chosen = &action;
            key_tooltip(name, action.keys);
            ImGui::SameLine();
        }
        ImGui::NewLine();
        ImGui::Spacing();
    }
    end_panel();
    if (chosen == nullptr) return;
    ui.dialog = Dialog::None;
    actions.run(*chosen);
}

}  // namespace scree
