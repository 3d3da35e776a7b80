#include "app/interface.hpp"
#include "app/tools/tool_shapes.hpp"

namespace scree {

bool Interface::lay_out(Gui& gui, int chunks_uploaded) {
    Game& game = session_.game;
    Pointer& pointer = session_.pointer;
    const bool over_world = session_.ui.dialog == Dialog::None && pointer.is_present() &&
                            (!gui.covers(pointer.position()) || pointer.is_held());
    const auto hovered = [&] { return over_world ? std::optional(pointer.cell()) : std::nullopt; };

    adapt_to(gui);
    session_.editor.ensure_valid_material();
    // The status line, the magnifier and the flood fill's preview read cells, which the GPU engine has to fetch
    // first.
    if (const std::optional<Point> cell = hovered(); cell && game.gpu() != nullptr) {
        constexpr int magnified_radius = 16;
        const bool is_filling = session_.editor.toolbox.chosen == ToolId::Fill;
        game.world_at(Rect::sized(*cell, {1, 1})
                          .grown(is_filling ? tool_shapes::flood_preview_radius : magnified_radius));
    }
    FreeArea space{{}, Gui::size()};
    const std::string& status = status_line_.text(hovered(), gui.is_touch_layout());
    draw_bars(gui, space, status);
    const FreeArea between_bars = space;
    session_.ui.world_space = space.size() * (1 / gui.scaled(1));
    draw_side_panels(gui, space);
    challenge_bar_.draw(gui, space);
    if (session_.view.mode != ViewMode::Normal) draw_legend(gui, session_.view.mode, space);

    const Point corner = gui.to_pixels(space.first);
    session_.camera.frame(Rect::sized(corner, gui.to_pixels(space.last) - corner), game.shown().grid.size());
    bool is_moving = session_.controls.move_camera(session_.camera);
    // The camera may have moved another cell under the pointer.
    if (pointer.is_present()) pointer.move({pointer.position()});

    ImGui::GetBackgroundDrawList()->PushClipRect(im(space.first), im(space.last));
    draw_over_world(gui, space, hovered(), chunks_uploaded);
    if (session_.ui.dialog == Dialog::None && session_.ui.sheet == BottomSheet::Closed)
        is_moving = draw_cards(gui, space, status) || is_moving;
    ImGui::GetBackgroundDrawList()->PopClipRect();
    if (session_.ui.dialog != Dialog::None) session_.ui.sheet = BottomSheet::Closed;
    touch_bars_.draw_sheet(gui, between_bars);
    is_moving = draw_dialog(gui) || is_moving;
    room_panel_.announce_chat();
    draw_notices(gui, session_.notices, session_.ui, space);
    session_.ui.requests.confirm = false;
    return std::exchange(session_.ui.requests.redraw, false) || is_moving;
}

void Interface::adapt_to(const Gui& gui) {
    session_.editor.guides.tolerance = gui.pixels(gui.is_touched() ? 18 : 8);
    if (std::exchange(session_.ui.is_touch_layout, gui.is_touch_layout()) == gui.is_touch_layout()) return;
    session_.ui.sheet = BottomSheet::Closed;
    session_.editor.erases = false;
    session_.frame_world();
}

void Interface::draw_bars(Gui& gui, FreeArea& space, const std::string& status) {
    if (gui.is_touch_layout()) {
        touch_bars_.draw(gui, space);
        if (session_.ui.show_time_bar) time_bar_.draw(gui, space, status);
        return;
    }
    draw_toolbar(gui, session_.game, session_.editor, session_.ui, actions_, space);
    time_bar_.draw(gui, space, status);
    if (session_.settings.show_palette) palette_.draw(gui, space);
}

void Interface::draw_side_panels(Gui& gui, FreeArea& space) {
    const UiState& ui = session_.ui;
    const std::array are_open{ui.show_material_editor, ui.show_material_page, ui.show_challenge_editor,
                              session_.atom_log.is_open(), ui.show_room};
    std::erase_if(side_panels_, [&](SidePanel panel) { return !are_open.at(static_cast<std::size_t>(panel)); });
    for (std::size_t index = 0; index < are_open.size(); ++index)
        if (const auto panel = static_cast<SidePanel>(index);
            are_open[index] && std::ranges::count(side_panels_, panel) == 0)
            side_panels_.insert(side_panels_.begin(), panel);

    // The older panels wait behind the newer ones for as long as they would leave the world no room.
    for (const SidePanel panel : side_panels_) {
        switch (panel) {
            case SidePanel::MaterialEditor: material_editor_.draw(gui, space); break;
            case SidePanel::MaterialPage: material_page_.draw(gui, space); break;
            case SidePanel::ChallengeEditor: challenge_editor_.draw(gui, space); break;
            case SidePanel::NetworkRoom: room_panel_.draw(gui, space); break;
            case SidePanel::AtomConsole: console_.draw(gui, space); break;
        }
        if (gui.is_touch_layout() || space.is_narrow()) break;
    }
}

void Interface::draw_over_world(Gui& gui, const FreeArea& space, std::optional<Point> hovered,
                                int chunks_uploaded) {
    const Game& game = session_.game;
    const Camera& camera = session_.camera;
    const Editor& editor = session_.editor;
    if (session_.view.show_grounding) draw_grounding(gui, camera, game.timeline().sandbox().bodies(), space);
    draw_guides(gui, camera, editor.guides, game.shown().grid.size());
    circuits_.draw(gui, hovered);
    draw_joint_marks(gui, camera, game.shown(), editor.selection);
    draw_challenge_areas(gui, camera, challenge_bar_.goals(), game.shown().challenge.locked);
    draw_signs(gui, camera, game.shown().challenge.signs, hovered, editor.selection);
    cursor_.draw(gui, hovered);
    if (const NetworkRoom* room = game.room()) {
        const ToolId chosen = editor.toolbox.chosen;
        room->point(hovered, uses(chosen, Setting::Material) ? display_name(editor.brush.material)
                                                             : std::string(tool(chosen).name));
        draw_room(gui, camera, game);
    }
    if (session_.view.show_debug) debug_.draw(gui, space, chunks_uploaded);
}

bool Interface::draw_cards(Gui& gui, FreeArea space, const std::string& status) {
    const Editor& editor = session_.editor;
    const bool is_inspecting = inspector_.draw(gui, space, gui.from_pixels(session_.pointer.position()));
    if (is_inspecting && gui.is_touch_layout()) return false;
    // Side panels can leave too little of a phone's screen for anything else.
    if (gui.is_touch_layout() && (space.size().x < gui.scaled(300) || space.size().y < gui.scaled(150)))
        return false;

    minimap_.draw(gui, space);
    if (gui.is_touched() && (editor.has_area() || session_.controls.is_steering()))
        draw_pad(gui, session_.game.shown(), session_.game.person(), session_.ui, editor.has_area(), space);
    if (gui.is_touch_layout()) {
        touch_bars_.draw_context_row(gui, space);
        draw_readout(gui, status, space);
    }
    draw_vitals(gui, session_.game.own_state().vitals, space);
    if (session_.opener.resume_offer()) draw_resume_offer(gui, session_.opener, session_.ui, space);
    return session_.hints.are_shown() && hints_.draw(gui, space);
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
        case Dialog::Menu: draw_menu(gui, ui, actions_); break;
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
    begin_dialog(gui, session_.ui, "Settings", {420, gui.is_touch_layout() ? 900.0F : 0});
    draw_display_settings(session_.settings, session_.view, actions_);
    draw_world_settings(session_.game, session_.settings);
    draw_settings_footer(session_.storage.folder(), session_.hints, actions_);
    end_panel();
}

}  // namespace scree
