#include "app/session/session.hpp"

#include "scree/files/saves/share_code.hpp"

namespace scree {

namespace {

Launch with_settings(Launch launch, const Settings& settings) {
    launch.schedule = launch.schedule.value_or(settings.schedule);
    return launch;
}

}  // namespace

Session::Session(const Launch& launch, const Folders& folders, Workers& workers, Outputs& outputs)
    : page(launch.page),
      storage(folders, notices, page),
      settings(storage.load_settings()),
      autosaver(Library(folders.data), notices),
      game(with_settings(launch, settings), workers, outputs, autosaver, notices),
      hints(settings, launch.greets) {
    if (page != nullptr) notices.hide_folder(folders.data.string());
    view.use_scene_backdrop(game.timeline().sandbox().scene().backdrop);
    if (!launch.name.empty()) settings.name = launch.name;
    if (!launch.invitation.empty())
        opener.join(launch.invitation);
    else if (!launch.complaint.empty())
        notices.show_logged_error(launch.complaint);
    else if (!launch.greets)
        opener.introduce_scene();
}

void Session::show_opened_world() {
    hints.hide();
    atom_log.close();
    view.use_scene_backdrop(game.timeline().sandbox().scene().backdrop);
    editor.guides.mirror_axis.reset();
    frame_world();
}

void Session::frame_world() {
    const bool fills = ui.is_touch_layout && !game.shown().challenge.can_be_won();
    fills ? camera.fill() : camera.fit();
}

bool Session::run_periodic_tasks(double seconds) {
    bool has_news = notices.age(seconds);
    has_news = persistence.update(seconds) || has_news;
    if (autosaver.world().is_modified) opener.dismiss_offer();
    has_news = catalogue_editor.reload_changed_files() || has_news;
    // The library's dialogs show what other windows write, so they are always drawn again.
    return has_news || ui.shows_library();
}

bool Session::update_room(double now) {
    const Game::RoomNews news = game.update_room(now);
    if (news == Game::RoomNews::NewWorld) {
        opener.dismiss_offer();
        editor.selection = {};
        editor.clipboard.selection = {};
        show_opened_world();
    }
    if (news != Game::RoomNews::None) editor.selection.refresh(game.world());
    return news != Game::RoomNews::None;
}

void Session::paste(const std::string& text) {
    // A host has their own link on the clipboard, and means to paste a selection.
    const bool is_invitation = net::Invitation::is_in(text) && game.room() == nullptr;
    has_share_code(text) || is_invitation ? opener.open_code(text, "the clipboard") : editor.start_pasting();
}

}  // namespace scree
