#include <fmt/format.h>

#include "app/input/actions.hpp"
#include "app/panels/panels.hpp"
#include "app/window/icons.hpp"

namespace scree {

namespace {

void divider(const Gui& gui) {
    const Vec2 at = vec(ImGui::GetCursorScreenPos()) + Vec2{gui.scaled(5), gui.scaled(4)};
    ImGui::GetWindowDrawList()->AddLine(im(at), {at.x, at.y + ImGui::GetFontSize()},
                                        ImGui::GetColorU32(ImGuiCol_Separator));
    ImGui::Dummy({gui.scaled(11), 0});
    ImGui::SameLine();
}

void view_button(Session& session, Label label) {
    const std::string_view mode =
        session.view.mode == ViewMode::Normal ? "" : legend_of(session.view.mode).name;
    const Action& action = action_named("View mode");
    if (flat_button(fmt::format("{}{}{}###view", icon::eye, mode.empty() ? "" : "  ",
                                label == Label::Shown ? mode : ""),
                    session.view.mode != ViewMode::Normal))
        action.run(session);
    key_tooltip(action.name, action.keys, "Normal, heat, velocity, pressure, wind.");
    ImGui::SameLine();
}

}  // namespace

void draw_toolbar(Gui& gui, Session& session, FreeArea& space) {
    const auto begin_row = [&](const char* name) {
        space.first.y += gui.begin_bar(name, space.first, space.last.x - space.first.x, 0);
        ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {gui.scaled(1), 0});
    };
    const auto end_row = [] {
        ImGui::PopStyleVar();
        ImGui::End();
    };
    // A tablet that is held upright gets two rows, and with those the room for words.
    const bool has_two_rows = Gui::size().x < gui.scaled(980) && Gui::size().y > Gui::size().x;
    const Label label = Gui::size().x >= gui.scaled(has_two_rows ? 700 : 1270) ? Label::Shown : Label::Hidden;
    begin_row("toolbar");
    action_button(session, "Palette", Label::Hidden, session.settings.show_palette);
    divider(gui);
    for (const char* name : {"Gallery", "Challenges", "New", "Open", "Save"})
        action_button(session, name, label);
    action_button(session, "Share");
    divider(gui);
    const auto button_if = [&](bool enabled, const char* name) {
        ImGui::PushStyleVar(ImGuiStyleVar_Alpha, enabled ? 1 : 0.35F);
        action_button(session, name);
        ImGui::PopStyleVar();
    };
    button_if(session.game.history_range().can_undo, "Undo");
    button_if(session.game.history_range().can_redo, "Redo");
    for (const char* name : {"Reset", "Clear"}) action_button(session, name, label);
    divider(gui);
    if (has_two_rows) {
        end_row();
        begin_row("second toolbar");
    }
    for (const char* name : {"Zoom out", "Zoom in", "Fit the world", "Full screen"})
        action_button(session, name);
    view_button(session, label);
    action_button(session, "Day, dusk or night");
    action_button(session, "Mute", Label::Hidden, session.settings.muted);
    divider(gui);
    action_button(session, "Screenshot");
    action_button(session, "Record a GIF", Label::Hidden, session.gif.is_recording());
    divider(gui);
    action_button(session, "Stamps");
    action_button(session, "About the material", Label::Hidden, session.ui.show_material_page);
    action_button(session, "Material editor", Label::Hidden, session.ui.show_material_editor);
    action_button(session, "Mods");
    if (session.page == nullptr)
        action_button(session, "GPU engine", Label::Hidden, session.game.gpu() != nullptr);
    action_button(session, "Make a challenge", Label::Hidden, session.ui.show_challenge_editor);

    ImGui::SetCursorPosX(std::max(ImGui::GetCursorPosX(), ImGui::GetWindowContentRegionMax().x -
                                                              gui.scaled(label == Label::Shown ? 102 : 60)));
    action_button(session, "Settings");
    action_button(session, "Help", label);
    end_row();
}

}  // namespace scree
