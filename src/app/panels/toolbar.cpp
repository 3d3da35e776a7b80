#include <fmt/format.h>

#include "app/panels/panels.hpp"
#include "app/window/icons.hpp"

namespace scree {
namespace {

/// How much a button, or its label, is needed. The toolbar leaves out the least needed until the rest fit. The
/// menu has every action.
enum class Need : std::uint8_t { Never, Low, High };

struct ToolbarItem {
    std::string_view name;  ///< The name of an action, or empty for a divider.
    Need button = Need::High;
    Need label = Need::Never;
};

constexpr auto toolbar_items = std::to_array<ToolbarItem>({
    {"Palette"},
    {},
    {"Gallery", Need::High, Need::High},
    {"Challenges", Need::High, Need::High},
    {"New", Need::High, Need::High},
    {"Open", Need::High, Need::High},
    {"Save", Need::High, Need::High},
    {"Share"},
    {"Invite", Need::High, Need::Low},
    {},
    {"Undo"},
    {"Redo"},
    {"Reset", Need::High, Need::Low},
    {"Clear", Need::High, Need::Low},
    {},
    {"Guides"},
    {"Zoom out", Need::Low},
    {"Zoom in", Need::Low},
    {"Fit the world"},
    {"Full screen", Need::Low},
    {"View mode"},
    {"Day, dusk or night", Need::Low},
    {"Mute"},
    {"", Need::Low},
    {"Screenshot", Need::Low},
    {"Record a GIF", Need::Low},
    {"", Need::Low},
    {"Stamps", Need::Low},
    {"About the material", Need::Low},
    {"Material editor", Need::Low},
    {"Mods", Need::Low},
    {"GPU engine", Need::Low},
    {"Make a challenge", Need::Low},
});
constexpr std::array last_items{"Settings", "Help", "Menu"};

/// The least need for which buttons are shown, and the same for labels if any are.
struct Fullness {
    Need buttons;
    std::optional<Need> labels;

    bool shows(const ToolbarItem& item) const {
        return item.button >= buttons && (item.name != "GPU engine" || !platform::is_browser());
    }
    Label label_of(const ToolbarItem& item) const {
        return labels && item.label >= *labels ? Label::Shown : Label::Hidden;
    }
};

constexpr float divider_width = 11;

float toolbar_width(const Gui& gui, Fullness fullness) {
    const ImGuiStyle& style = ImGui::GetStyle();
    float width = last_items.size() * (icon_button_width() + style.ItemSpacing.x);
    for (const ToolbarItem& item : toolbar_items) {
        if (!fullness.shows(item)) continue;
        width += style.ItemSpacing.x;
        if (fullness.label_of(item) == Label::Shown)
            width += width_of(fmt::format("{}  {}", action_named(item.name).icon, item.name)) +
                     2 * style.FramePadding.x;
        else
            width += item.name.empty() ? gui.scaled(divider_width) : icon_button_width();
    }
    return width;
}

Fullness fullest_that_fits(const Gui& gui) {
    for (const Fullness fullness : {Fullness{Need::Low, Need::Low},
                                    {Need::Low, Need::High},
                                    {Need::Low, std::nullopt},
                                    {Need::High, Need::High}})
        if (toolbar_width(gui, fullness) <= ImGui::GetContentRegionAvail().x) return fullness;
    return {Need::High, std::nullopt};
}

void divider(const Gui& gui) {
    const Vec2 at = vec(ImGui::GetCursorScreenPos()) + Vec2{gui.scaled(5), gui.scaled(4)};
    ImGui::GetWindowDrawList()->AddLine(im(at), {at.x, at.y + ImGui::GetFontSize()},
                                        ImGui::GetColorU32(ImGuiCol_Separator));
    ImGui::Dummy({gui.scaled(divider_width), 0});
    ImGui::SameLine();
}

}  // namespace

void draw_history_button(const Game& game, ActionRunner& actions, std::string_view name) {
    const HistoryRange range = game.history_range();
    ImGui::PushStyleVar(ImGuiStyleVar_Alpha, (name == "Undo" ? range.can_undo : range.can_redo) ? 1 : 0.35F);
    action_button(actions, name);
    ImGui::PopStyleVar();
    if (game.room() != nullptr && name == "Undo")
        tooltip(
            "In a room this takes back only your own solids, bodies and joints. What has moved or blown up "
            "stays.");
}

void draw_toolbar(Gui& gui, const Game& game, Editor& editor, UiState& ui, ActionRunner& actions,
                  FreeArea& space) {
    space.first.y += gui.begin_bar("toolbar", space.first, space.size().x, 0);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {gui.scaled(1), 0});
    const Fullness fullness = fullest_that_fits(gui);
    for (const ToolbarItem& item : toolbar_items) {
        if (!fullness.shows(item)) continue;
        if (item.name.empty()) {
            divider(gui);
        } else if (item.name == "Guides") {
            if (icon_button(icon::grid, "Guides", "",
                            editor.guides.grid != 0 || editor.guides.mirror != Mirror::None))
                ImGui::OpenPopup("guides");
            ImGui::SameLine();
        } else if (item.name == "Undo" || item.name == "Redo") {
            draw_history_button(game, actions, item.name);
        } else {
            action_button(actions, item.name, fullness.label_of(item));
        }
    }
    const float last_width = last_items.size() * (icon_button_width() + gui.scaled(1));
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() +
                         std::max(0.0F, ImGui::GetContentRegionAvail().x - last_width));
    for (const char* name : last_items) action_button(actions, name);
    ImGui::PopStyleVar();
    if (begin_popup("guides", gui.scaled(300))) {
        draw_guide_options(editor, ui);
        if (editor.toolbox.chosen == ToolId::MirrorAxis) ImGui::CloseCurrentPopup();
        ImGui::EndPopup();
    }
    ImGui::End();
}

}  // namespace scree
