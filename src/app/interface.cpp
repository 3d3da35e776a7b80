#include "app/interface.hpp"

#include "app/panels/inspector.hpp"

namespace scree {

bool Interface::lay_out(Gui& gui, int chunks_uploaded) {
    Game& game = session_.game;
    Pointer& pointer = session_.pointer;
    const bool over_world =
        session_.ui.dialog == Dialog::None && (!gui.covers(pointer.position()) || pointer.is_held());
    const auto hovered = [&] { return over_world ? std::optional(pointer.cell()) : std::nullopt; };

    session_.editor.ensure_valid_material();
    // The status line and the flood fill's preview read cells, which the GPU engine has to fetch first.
    if (const std::optional<Point> cell = hovered(); cell && game.gpu() != nullptr) {
        const bool is_filling = session_.editor.toolbox.chosen == ToolId::Fill;
        game.world_at(Rect::sized(*cell, {1, 1}).grown(is_filling ? tool_shapes::flood_preview_radius : 0));
    }
    FreeArea space{{}, Gui::size()};
    draw_panels(gui, space, hovered());

    const Point corner = gui.to_pixels(space.first);
    session_.camera.frame(Rect::sized(corner, gui.to_pixels(space.last) - corner), game.shown().grid.size());
    bool is_moving = session_.controls.move_camera(session_.camera);
    // The camera may have moved another cell under the pointer.
    pointer.move({pointer.position()});

    is_moving = draw_overlays(gui, space, hovered(), chunks_uploaded) || is_moving;
    is_moving = draw_dialog(gui) || is_moving;
    draw_notices(gui, session_.notices, session_.ui, space);
    session_.ui.requests.confirm = false;
    return is_moving;
}

void Interface::draw_panels(Gui& gui, FreeArea& space, std::optional<Point> hovered) {
    const UiState& ui = session_.ui;
    draw_toolbar(gui, session_.game, session_.view, actions_, space);
    time_bar_.draw(gui, space, status_line_.text(hovered));
    if (session_.settings.show_palette) palette_.draw(gui, space);
    if (ui.show_material_editor) material_editor_.draw(gui, space);
    if (ui.show_material_page) material_page_.draw(gui, space);
    if (ui.show_challenge_editor) challenge_editor_.draw(gui, space);
    if (session_.atom_log.is_open()) console_.draw(gui, space);
    if (session_.view.mode != ViewMode::Normal) draw_legend(gui, session_.view.mode, space);
}

bool Interface::draw_overlays(Gui& gui, const FreeArea& space, std::optional<Point> hovered,
                              int chunks_uploaded) {
    Game& game = session_.game;
    UiState& ui = session_.ui;
    const Camera& camera = session_.camera;
    ImGui::GetBackgroundDrawList()->PushClipRect(im(space.first), im(space.last));
    if (session_.view.show_grounding) draw_grounding(gui, camera, game.timeline().sandbox().bodies(), space);
    draw_joints(gui, camera, game.shown(), session_.editor.selection);
    draw_challenge_areas(gui, camera, game.shown().challenge);
    cursor_.draw(gui, hovered);
    if (session_.view.show_debug) debug_.draw(gui, space, chunks_uploaded);

    minimap_.draw(gui, space);
    if (ui.dialog == Dialog::None) {
        draw_progress(gui, game.shown().challenge, ui, space);
        draw_vitals(gui, game.shown().vitals, space);
        draw_inspector(gui, game, session_.editor, space);
    }
    if (session_.opener.resume_offer() && ui.dialog == Dialog::None)
        draw_resume_offer(gui, session_.opener, ui, space);
    const bool is_fading = session_.hints.are_shown() && ui.dialog == Dialog::None && hints_.draw(gui, space);
    ImGui::GetBackgroundDrawList()->PopClipRect();
    return is_fading;
}

bool Interface::draw_dialog(Gui& gui) {
    UiState& ui = session_.ui;
    const bool is_new = std::exchange(last_dialog_, ui.dialog) != ui.dialog;
    switch (ui.dialog) {
        case Dialog::None: break;
        case Dialog::Gallery:
        case Dialog::Challenges:
            session_.hints.mark_used(Hint::Gallery);
            return (ui.dialog == Dialog::Gallery ? gallery_ : challenges_).draw(gui);
        case Dialog::NewWorld: new_world_.draw(gui); break;
        case Dialog::Import: draw_picture_dialog(gui, ui, session_.opener, session_.game); break;
        case Dialog::Settings: draw_settings_dialog(gui); break;
        case Dialog::Mods:
            draw_mods(gui, ui, session_.game.sources(), session_.library_editor, session_.notices,
                      session_.page);
            break;
        case Dialog::Share: draw_sharing(gui, ui, session_.share_codes, session_.opener, session_.page); break;
        case Dialog::Help: draw_help(gui, ui); break;
        case Dialog::UnsavedWork: unsaved_work_.draw(gui); break;
        case Dialog::Open:
        case Dialog::Stamps:
            if (is_new) {
                // The list must show the open world as it is now.
                session_.persistence.keep_open_world();
                library_.begin();
            }
            library_.draw(gui);
            break;
        case Dialog::Save:
        case Dialog::SaveStamp:
        case Dialog::Export:
            if (is_new) save_.begin();
            save_.draw(gui);
            break;
    }
    return false;
}

void Interface::draw_settings_dialog(Gui& gui) {
    begin_dialog(gui, session_.ui, "Settings", {420, 0});
    draw_display_settings(session_.settings, session_.view, actions_);
    draw_world_settings(session_.game, session_.settings);
    draw_settings_footer(session_.storage.folder(), session_.hints, actions_);
    ImGui::End();
}

}  // namespace scree
