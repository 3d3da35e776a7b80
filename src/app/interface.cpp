#include "app/interface.hpp"
#include "app/panels/inspector.hpp"
#include "app/tools/tool_shapes.hpp"

namespace scree {

bool Interface::lay_out(Gui& gui, Session& session, int chunks_uploaded) {
    Pointer& pointer = session.pointer;
    const bool over_world =
        session.ui.dialog == Dialog::None && (!gui.covers(pointer.position()) || pointer.is_held());
    const auto hovered = [&] { return over_world ? std::optional(pointer.cell()) : std::nullopt; };

    session.editor.ensure_valid_material();
    if (const std::optional<Point> cell = hovered(); cell && session.game.gpu() != nullptr)
        session.game.world_at(
            Rect::sized(*cell, {1, 1})
                .grown(session.editor.toolbox.chosen == ToolId::Fill ? tool_shapes::flood_preview_radius : 0));
    FreeArea space{{}, Gui::size()};
    draw_toolbar(gui, session, space);
    time_bar_.draw(gui, session, space, hovered());
    if (session.settings.show_palette) palette_.draw(gui, session, space);
    if (session.ui.show_material_editor) editor_.draw(gui, session, space);
    if (session.ui.show_material_page) page_.draw(gui, session, space);
    if (session.ui.show_challenge_editor) challenge_editor_.draw(gui, session, space);
    if (session.atom_log.is_open()) console_.draw(gui, session, space);
    if (session.view.mode != ViewMode::Normal) draw_legend(gui, session.view.mode, space);

    const Point corner = gui.to_pixels(space.first);
    session.camera.frame(Rect::sized(corner, gui.to_pixels(space.last) - corner),
                         session.game.shown().grid.size());
    bool is_moving = session.controls.move_camera(session.camera);
    pointer.move({pointer.position()});

    ImGui::GetBackgroundDrawList()->PushClipRect(im(space.first), im(space.last));
    if (session.view.show_grounding) draw_grounding(gui, session, space);
    draw_joints(gui, session);
    draw_challenge_areas(gui, session);
    cursor_.draw(gui, session, hovered());
    if (session.view.show_debug) debug_.draw(gui, session, space, chunks_uploaded);

    minimap_.draw(gui, session, space);
    if (session.ui.dialog == Dialog::None) {
        draw_progress(gui, session, space);
        draw_vitals(gui, session, space);
        draw_inspector(gui, session, space);
    }
    if (session.opener.resume_offer() && session.ui.dialog == Dialog::None)
        draw_resume_offer(gui, session, space);
    if (session.hints.are_shown() && session.ui.dialog == Dialog::None)
        is_moving = hints_.draw(gui, session, space) || is_moving;
    ImGui::GetBackgroundDrawList()->PopClipRect();
    is_moving = draw_dialog(gui, session) || is_moving;
    draw_notices(gui, session, space);
    session.ui.requests.confirm = false;
    return is_moving;
}

bool Interface::draw_dialog(Gui& gui, Session& session) {
    const bool is_new = std::exchange(last_dialog_, session.ui.dialog) != session.ui.dialog;
    switch (session.ui.dialog) {
        case Dialog::None: break;
        case Dialog::Gallery: return gallery_.draw(gui, session);
        case Dialog::Challenges: return challenges_.draw(gui, session);
        case Dialog::NewWorld: new_world_.draw(gui, session); break;
        case Dialog::Import: draw_picture_dialog(gui, session); break;
        case Dialog::Settings: draw_settings(gui, session); break;
        case Dialog::Mods: draw_mods(gui, session); break;
        case Dialog::Share: draw_sharing(gui, session); break;
        case Dialog::Help: draw_help(gui, session); break;
        case Dialog::UnsavedWork: unsaved_work_.draw(gui, session); break;
        case Dialog::Open:
        case Dialog::Stamps: library_.draw(gui, session, is_new); break;
        case Dialog::Save:
        case Dialog::SaveStamp:
        case Dialog::Export: save_.draw(gui, session, is_new); break;
    }
    return false;
}

}  // namespace scree
