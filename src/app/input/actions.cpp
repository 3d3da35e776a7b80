#include "app/input/actions.hpp"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <algorithm>

#include "app/session/session.hpp"
#include "app/tools/drawing_tools.hpp"
#include "app/window/icons.hpp"

namespace scree {

namespace {

constexpr Modifiers plain{};
constexpr Modifiers shift{.shift = true};
constexpr Modifiers ctrl{.control = true};
constexpr Modifiers ctrl_shift{.shift = true, .control = true};
constexpr bool repeats = true;
constexpr bool once = false;

void toggle(bool& flag) {
    flag = !flag;
}

template <class Enum>
void cycle(Enum& choice, Enum last) {
    choice = choice == last ? Enum{} : static_cast<Enum>(static_cast<int>(choice) + 1);
}

template <Dialog Wanted>
void show(Session& session) {
    session.ui.dialog = session.ui.dialog == Wanted ? Dialog::None : Wanted;
    session.ui.requests.focus_pending = session.ui.dialog == Dialog::Save;
}

template <int Direction>
void zoom(Session& session) {
    const Rect view = session.camera.viewport();
    session.camera.zoom_at(to_vec(view.corner()) + to_vec(view.size()) * 0.5F, Direction > 0 ? 1.5F : 1 / 1.5F);
}

template <int Direction>
void change_speed(Session& session) {
    session.game.speed = std::clamp<int>(session.game.speed + Direction, 0, Game::speeds.size() - 1);
}

template <int Direction>
void next_material(Session& session) {
    session.editor.brush.cycle_material(session.game.catalogue(), Direction);
    session.editor.choose_material(session.editor.brush.material);
}

void next_backdrop(Session& session) {
    Backdrop backdrop = session.view.backdrop();
    cycle(backdrop, Backdrop::Night);
    session.view.choose_backdrop(backdrop);
}

void switch_engine(Session& session) {
    session.atom_log.close();
    session.game.choose_engine(session.game.gpu() == nullptr ? std::optional(gpu::Schedule::Pull)
                                                             : std::nullopt);
}

void pause_or_play(Session& session) {
    session.game.toggle_pause();
}

void undo(Session& session) {
    if (session.ui.shows_library()) return session.library_editor.undo();
    session.editor.toolbox.cancel_drag();
    if (session.game.room() == nullptr && !session.game.timeline().can_undo())
        session.notices.show_info("There is nothing to undo.");
    session.editor.area.prepare_for_undo();
    session.game.undo();
}

void redo(Session& session) {
    session.editor.toolbox.cancel_drag();
    session.game.redo();
}

void reset(Session& session) {
    session.editor.toolbox.cancel_drag();
    session.opener.reset();
}

void copy(Session& session) {
    const std::string refusal = session.editor.clipboard.copy(session.game);
    session.notices.show_info(!refusal.empty()             ? refusal
                              : session.ui.is_touch_layout ? "Copied."
                                                           : "Copied. Ctrl+V pastes.");
}

void keep_stamp(Session& session) {
    const std::string refusal =
        session.editor.toolbox.chosen == ToolId::Paste ? "" : session.editor.clipboard.copy(session.game);
    if (refusal.empty()) session.ui.dialog = Dialog::SaveStamp;
    session.ui.requests.focus_pending = refusal.empty();
    session.notices.show_info(refusal);
}

void confirm(Session& session) {
    if (session.editor.toolbox.has_corners()) return drawing_tools::close_polygon(session.tool_context);
    session.controls.carry_or_throw();
}

void fit_or_fill(Session& session) {
    session.ui.is_touch_layout&& session.camera.is_fitted() ? session.camera.fill() : session.camera.fit();
}

void toggle_palette(Session& session) {
    if (!session.ui.is_touch_layout) return toggle(session.settings.show_palette);
    session.ui.sheet = session.ui.sheet == BottomSheet::Closed ? BottomSheet::Materials : BottomSheet::Closed;
}

void search(Session& session) {
    session.ui.open_sheet(BottomSheet::Materials);
    session.settings.show_palette = session.ui.requests.focus_search = session.ui.requests.focus_pending = true;
}

/// Ends one thing at a time: first a drag, then a dialog, the bottom sheet or a polygon, and then all else that
/// is selected or on show.
void cancel(Session& session) {
    if (session.editor.toolbox.active_tool()) return session.editor.toolbox.cancel_drag();
    if (std::exchange(session.ui.dialog, Dialog::None) != Dialog::None) return;
    if (std::exchange(session.ui.sheet, BottomSheet::Closed) != BottomSheet::Closed) return;
    if (session.editor.toolbox.has_corners()) {
        session.editor.toolbox.take_corners();
        return;
    }
    session.editor.erases = false;
    session.editor.toolbox.chosen = ToolId::Paint;
    session.editor.clipboard.selection = {};
    session.editor.selection = {};
    session.opener.dismiss_offer();
    session.notices.clear();
}

constexpr auto all_actions = std::to_array<Action>({
    {"Pause or play", icon::pause, "P or Space", GLFW_KEY_P, plain, pause_or_play},
    {"", "", "", GLFW_KEY_SPACE, plain, pause_or_play},
    {"One tick", icon::step, ".", GLFW_KEY_PERIOD, plain, [](Session& s) { s.ticks.step(); }, repeats},
    {"Slower", "", "Page Down", GLFW_KEY_PAGE_DOWN, plain, change_speed<-1>},
    {"Faster", "", "Page Up", GLFW_KEY_PAGE_UP, plain, change_speed<1>},
    {"Undo", icon::undo, "Ctrl+Z", GLFW_KEY_Z, ctrl, undo, repeats},
    {"Redo", icon::redo, "Ctrl+Y", GLFW_KEY_Y, ctrl, redo, repeats},
    {"", "", "", GLFW_KEY_Z, ctrl_shift, redo, repeats},
    {"Reset", icon::reset, "R", GLFW_KEY_R, plain, reset},
    {"Clear", icon::clear, "C", GLFW_KEY_C, plain, [](Session& s) { s.game.clear(); }},
    {"Gallery", icon::gallery, "Ctrl+G", GLFW_KEY_G, ctrl, show<Dialog::Gallery>},
    {"Challenges", icon::challenge, "Ctrl+L", GLFW_KEY_L, ctrl, show<Dialog::Challenges>},
    {"New", icon::new_world, "Ctrl+N", GLFW_KEY_N, ctrl, show<Dialog::NewWorld>},
    {"Open", icon::open, "Ctrl+O", GLFW_KEY_O, ctrl, show<Dialog::Open>},
    {"Save", icon::save, "Ctrl+S", GLFW_KEY_S, ctrl, show<Dialog::Save>},
    {"Share", icon::share, "Ctrl+E", GLFW_KEY_E, ctrl, show<Dialog::Share>},
    {"Invite", icon::people, "Ctrl+I", GLFW_KEY_I, ctrl, [](Session& s) { toggle(s.ui.show_room); }, once,
     [](const Session& s) { return s.ui.show_room || s.game.room() != nullptr; }},
    {"Screenshot", icon::camera, "F12", GLFW_KEY_F12, plain,
     [](Session& s) { s.ui.requests.screenshot = true; }},
    {"Record a GIF", icon::animation, "F9", GLFW_KEY_F9, plain, [](Session& s) { s.gif.toggle(); }, once,
     [](const Session& s) { return s.gif.is_recording(); }},
    {"Copy", icon::copy, "Ctrl+C", GLFW_KEY_C, ctrl, copy},
    {"Cut", icon::cut, "Ctrl+X", GLFW_KEY_X, ctrl,
     [](Session& s) { s.notices.show_info(s.editor.clipboard.cut(s.game)); }},
    {"Paste", icon::paste, "Ctrl+V", GLFW_KEY_V, ctrl, [](Session& s) { s.ui.requests.paste = true; }},
    {"Rotate the copy", icon::rotate, "Ctrl+R", GLFW_KEY_R, ctrl,
     [](Session& s) { s.editor.clipboard.rotate(); }},
    {"Mirror the copy", icon::mirror, "Ctrl+M", GLFW_KEY_M, ctrl,
     [](Session& s) { s.editor.clipboard.mirror(); }},
    {"Turn the selection", icon::rotate, "Shift+R", GLFW_KEY_R, shift,
     [](Session& s) { s.editor.area.turn(); }},
    {"Flip the selection", icon::mirror, "Shift+F", GLFW_KEY_F, shift,
     [](Session& s) { s.editor.area.mirror(); }},
    {"Duplicate the selection", icon::duplicate, "Ctrl+D", GLFW_KEY_D, ctrl,
     [](Session& s) { s.editor.area.duplicate(); }},
    {"Keep as a stamp", icon::save, "Ctrl+Shift+C", GLFW_KEY_C, ctrl_shift, keep_stamp},
    {"Stamps", icon::stamp, "Ctrl+Shift+V", GLFW_KEY_V, ctrl_shift, show<Dialog::Stamps>},
    {"Next material", "", "O", GLFW_KEY_O, plain, next_material<1>, repeats},
    {"Previous material", "", "Shift+O", GLFW_KEY_O, shift, next_material<-1>, repeats},
    {"Search materials", icon::search, "Ctrl+F", GLFW_KEY_F, ctrl, search},
    {"Material editor", icon::flask, "M", GLFW_KEY_M, plain,
     [](Session& s) { toggle(s.ui.show_material_editor); }, once,
     [](const Session& s) { return s.ui.show_material_editor; }},
    {"About the material", icon::page, "F7", GLFW_KEY_F7, plain,
     [](Session& s) { toggle(s.ui.show_material_page); }, once,
     [](const Session& s) { return s.ui.show_material_page; }},
    {"Mods", icon::mods, "F6", GLFW_KEY_F6, plain, show<Dialog::Mods>},
    {"Make a challenge", icon::goal, "F4", GLFW_KEY_F4, plain,
     [](Session& s) { toggle(s.ui.show_challenge_editor); }, once,
     [](const Session& s) { return s.ui.show_challenge_editor; }},
    {"Delete the selected", icon::clear, "Delete", GLFW_KEY_DELETE, plain,
     [](Session& s) { s.editor.delete_selected(); }},
    {"Pick up, or throw", icon::grab, "Enter", GLFW_KEY_ENTER, plain, confirm},
    {"Smaller brush", "", "[", GLFW_KEY_LEFT_BRACKET, plain, [](Session& s) { s.editor.brush.resize(-1); },
     repeats},
    {"Larger brush", "", "]", GLFW_KEY_RIGHT_BRACKET, plain, [](Session& s) { s.editor.brush.resize(1); },
     repeats},
    {"Brush shape", "", "A", GLFW_KEY_A, plain, [](Session& s) { cycle(s.editor.brush.tip, Tip::Spray); }},
    {"What it draws over", "", "Shift+A", GLFW_KEY_A, shift,
     [](Session& s) { cycle(s.editor.brush.coverage, Coverage::OneMaterial); }},
    {"Snapping", icon::guides, "Shift+S", GLFW_KEY_S, shift, [](Session& s) { toggle(s.editor.guides.snaps); },
     once, [](const Session& s) { return s.editor.guides.snaps; }},
    {"Grid", icon::grid, "Shift+G", GLFW_KEY_G, shift, [](Session& s) { s.editor.guides.cycle_grid(); }, once,
     [](const Session& s) { return s.editor.guides.grid != 0; }},
    {"Mirror drawing", icon::mirror, "Shift+X", GLFW_KEY_X, shift,
     [](Session& s) { cycle(s.editor.guides.mirror, Mirror::Both); }, once,
     [](const Session& s) { return s.editor.guides.mirror != Mirror::None; }},
    {"Magnifier", icon::search, "Shift+Z", GLFW_KEY_Z, shift,
     [](Session& s) { toggle(s.editor.guides.magnifies); }, once,
     [](const Session& s) { return s.editor.guides.magnifies; }},
    {"Zoom in", icon::zoom_in, "=", GLFW_KEY_EQUAL, plain, zoom<1>, repeats},
    {"Zoom out", icon::zoom_out, "-", GLFW_KEY_MINUS, plain, zoom<-1>, repeats},
    {"Fit the world", icon::fit, "Home", GLFW_KEY_HOME, plain, fit_or_fill},
    {"Full screen", icon::full_screen, "F11", GLFW_KEY_F11, plain,
     [](Session& s) { s.ui.requests.full_screen = true; }},
    {"Free look", "", "L", GLFW_KEY_L, plain, [](Session& s) { s.controls.toggle_free_look(); }, once,
     [](const Session& s) { return s.controls.free_look; }},
    {"View mode", icon::eye, "V", GLFW_KEY_V, plain, [](Session& s) { cycle(s.view.mode, ViewMode::Stress); },
     once, [](const Session& s) { return s.view.mode != ViewMode::Normal; }},
    {"Day, dusk or night", icon::backdrop, "F5", GLFW_KEY_F5, plain, next_backdrop},
    {"Mute", icon::mute, "Shift+M", GLFW_KEY_M, shift, [](Session& s) { toggle(s.settings.muted); }, once,
     [](const Session& s) { return s.settings.muted; }},
    {"Palette", icon::palette, "Tab", GLFW_KEY_TAB, plain, toggle_palette, once,
     [](const Session& s) { return s.settings.show_palette; }},
    {"Chunks and timings", "", "D", GLFW_KEY_D, plain, [](Session& s) { toggle(s.view.show_debug); }, once,
     [](const Session& s) { return s.view.show_debug; }},
    {"Grounding and colliders", "", "F2", GLFW_KEY_F2, plain, [](Session& s) { toggle(s.view.show_grounding); },
     once, [](const Session& s) { return s.view.show_grounding; }},
    {"GPU engine", icon::gpu, "F8", GLFW_KEY_F8, plain, switch_engine, once,
     [](const Session& s) { return s.game.gpu() != nullptr; }},
    {"Menu", icon::menu, "F10", GLFW_KEY_F10, plain, show<Dialog::Menu>},
    {"Settings", icon::settings, "F3", GLFW_KEY_F3, plain, show<Dialog::Settings>},
    {"Help", icon::help, "F1", GLFW_KEY_F1, plain, show<Dialog::Help>},
    {"Cancel", icon::close, "Esc", GLFW_KEY_ESCAPE, plain, cancel},
    {"Quit", "", "Ctrl+Q", GLFW_KEY_Q, ctrl, [](Session& s) { s.shutdown.request(); }},
});

/// The arrow keys, in the order of `four_neighbors`.
constexpr std::array arrow_keys{GLFW_KEY_UP, GLFW_KEY_LEFT, GLFW_KEY_RIGHT, GLFW_KEY_DOWN};

/// Moves the selected area if the key is an arrow, and returns whether it did.
bool nudge(Editor& editor, const KeyChanged& event) {
    constexpr int steps_with_shift = 10;
    const std::size_t arrow = std::ranges::find(arrow_keys, event.key) - arrow_keys.begin();
    if (arrow == arrow_keys.size() || !editor.has_area() || editor.toolbox.active_tool()) return false;
    editor.area.move_by(four_neighbors.at(arrow) * std::max(1, editor.guides.grid) *
                        (event.modifiers.shift ? steps_with_shift : 1));
    return true;
}

/// Handles the keys that act for as long as they are held. A release must always reach this, or its key would
/// stick.
void hold_key(Session& session, const KeyChanged& event) {
    for (std::size_t arrow = 0; arrow < arrow_keys.size(); ++arrow)
        if (event.key == arrow_keys[arrow]) session.controls.hold_arrow(arrow, event.down);
    if (event.key == GLFW_KEY_BACKSPACE) session.ticks.hold_rewind(event.down);
    if (event.key == GLFW_KEY_LEFT_SHIFT || event.key == GLFW_KEY_RIGHT_SHIFT)
        session.controls.hold_shift(event.down);
    if (event.key == GLFW_KEY_0 || event.key == GLFW_KEY_KP_0) session.controls.hold_spray(event.down);
}

void press_plain_key(Session& session, int key) {
    const int favorite = key - GLFW_KEY_1;
    if (favorite >= 0 && favorite < std::ssize(session.settings.favorites))
        session.editor.choose_material(session.settings.favorites[favorite]);
    if (key >= GLFW_KEY_A && key <= GLFW_KEY_Z)
        session.editor.toolbox.choose_by_key(key, session.game.shown().challenge);
    if (key != GLFW_KEY_T || session.editor.toolbox.chosen != ToolId::Text) return;
    session.settings.show_palette = true;
    session.ui.ask_for_words();
}

}  // namespace

std::span<const Action> actions() {
    return all_actions;
}

const Action& action_named(std::string_view name) {
    return all_actions.at(std::ranges::find(all_actions, name, &Action::name) - all_actions.begin());
}

void press_key(Session& session, const KeyChanged& event, bool is_typing) {
    const bool in_dialog = session.ui.dialog != Dialog::None;
    if (event.down && !is_typing && !in_dialog && nudge(session.editor, event)) return;
    if (!event.down || (!is_typing && !in_dialog && !event.repeat)) hold_key(session, event);
    if (!event.down) return;
    if (event.key == GLFW_KEY_ENTER || event.key == GLFW_KEY_KP_ENTER)
        session.ui.requests.confirm = !event.repeat;
    if (!is_typing && !in_dialog && !event.repeat && event.modifiers == plain)
        press_plain_key(session, event.key);

    const bool is_way_out =
        event.key == GLFW_KEY_ESCAPE || (event.key == GLFW_KEY_Q && event.modifiers == ctrl);
    const bool is_function_key = event.key >= GLFW_KEY_F1 && event.key <= GLFW_KEY_F12;
    const bool undoes =
        event.key == GLFW_KEY_Z && event.modifiers == ctrl && session.ui.shows_library() && !is_typing;
    if ((is_typing || in_dialog) && !is_way_out && !is_function_key && !undoes) return;
    for (const Action& action : all_actions)
        if (action.key == event.key && action.modifiers == event.modifiers && (action.repeats || !event.repeat))
            action.run(session);
}

}  // namespace scree
