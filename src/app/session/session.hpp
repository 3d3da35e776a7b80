#pragma once

#include <utility>

#include "app/editing/clipboard.hpp"
#include "app/editing/selection.hpp"
#include "app/storage/library_editor.hpp"
#include "app/storage/storage.hpp"
#include "app/tools/brush.hpp"
#include "app/tools/toolbox.hpp"
#include "scree/game/atom_log.hpp"
#include "scree/render/camera.hpp"
#include "scree/render/quality.hpp"
#include "scree/render/view_mode.hpp"

namespace scree {

enum class Dialog : std::uint8_t {
    None,
    Gallery,
    Challenges,
    NewWorld,
    Open,
    Stamps,
    Save,
    SaveStamp,
    Export,
    Import,
    Settings,
    Mods,
    Share,
    Help,
    UnsavedWork
};

enum class Hint : std::uint8_t { Paint, Material, Rewind, Gallery };
inline constexpr std::array<std::string_view, 4> hint_names{"paint", "material", "rewind", "gallery"};

/// What a key or a button has asked of the window, which does it with the next frame.
struct Requests {
    bool screenshot = false;
    bool full_screen = false;
    bool focus_search = false;
    bool focus_text_tool = false;
    bool focus_pending = false;  ///< a field is about to take the keys
    bool confirm = false;
    bool paste = false;
    std::optional<std::string> query;  ///< for the palette to search by
};

/// The game as the player has it, apart from any window: what keys and panels act on.
class Session {
public:
    Session(const Launch& launch, const Folders& folders, Workers& workers, Outputs& outputs);

    Page* page;  ///< null but in a browser
    Notices notices;
    Storage storage;
    Settings settings;
    Autosaver autosaver;
    LibraryEditor library_editor;
    Game game;
    Brush brush;
    Toolbox toolbox;
    Clipboard clipboard;
    Selection selection;
    AtomLog atom_log;
    Camera camera;
    std::optional<Animation> animation;  ///< while one is being recorded

    Dialog dialog = Dialog::None;
    std::filesystem::path dialog_file;  ///< the picture to open, or the file to export
    std::string unkept_cause;           ///< why quitting had to ask
    Requests requests;
    ViewMode view_mode = ViewMode::Normal;
    Backdrop backdrop = Backdrop::Dusk;  ///< the scene's, if it has one and the player has not chosen since
    Quality quality = Quality::Full;     ///< that the window is drawing at
    /// Of the ticks of the last frame step.
    std::vector<Event> fresh_events;
    std::optional<Library::Entry> offer;  ///< the world that was played last, until the player does anything
    bool shows_hints = false;
    bool show_page = false;  ///< of the brush's material
    bool show_editor = false;
    bool show_challenge_editor = false;
    bool show_debug = false;
    bool show_grounding = false;
    bool free_look = false;
    bool quitting = false;  ///< set by `quit`, or by the player in spite of it

    const World& world() const { return game.world(); }
    /// For what is drawn in every frame, since it never waits for a tick.
    const World& shown() const { return game.shown(); }
    const MaterialTable& materials() const { return *shown().materials; }
    const Catalogue& catalogue() const { return *materials().catalogue(); }
    /// Empty, outside the world.
    const Material& material_at(Point cell) const;

    /// A sixtieth of a second: as many ticks, forward or back, as the speed gives. It stops early once
    /// `is_late` says so, and calls `handle_input` now and then during a slow tick.
    void step_frame(const std::function<bool()>& is_late, const std::function<void()>& handle_input = {});
    void step();
    void hold_rewind(bool down);
    bool is_rewinding() const { return steps_rewinding_.has_value(); }
    /// Whether a frame step would change anything but the clock.
    bool is_moving() const;
    /// To be called a few times a second. Returns whether there is anything new to show.
    bool run_periodic_tasks(double seconds);
    /// Writes what has to be kept. Returns why a world or a material could not be, or nothing.
    std::string keep_all();
    /// Quits if all is kept, and otherwise asks the player.
    void quit();
    /// Writes the worlds and materials that could not be kept into a folder. Throws std::runtime_error.
    void rescue_to(const std::filesystem::path& folder);
    /// Keeps all, and the GIF that is being recorded. Returns whether all of it was written.
    bool close();

    /// Adds to the action that is under way.
    void continue_action(Command command) { game.continue_action(std::move(command)); }
    /// `file` is where it comes from, if anywhere.
    void open(Opening opening, const std::filesystem::path& file = {});
    /// Saves the world or its recording, under a name of the player's.
    void save(const std::filesystem::path& path, FileKind kind);
    void reset();
    /// A world of any kind, a stamp or a material file. For a picture with no `matching`, it asks.
    void open_file(const std::filesystem::path& path, std::optional<Matching> matching = {});
    void choose_material(const std::string& name);
    /// Puts the brush's material first among the recent ones.
    void note_use_of_material();
    void pick_material(Point cell);
    /// After an undo or an opening, the world or its budget may lack the brush's material.
    void ensure_valid_material();
    void start_pasting();
    /// A code on the system's clipboard goes before the last copy.
    void paste(const std::string& text);
    /// Opens the world that it holds, or pastes the selection.
    void take_code(const std::string& text, const std::string& name);
    void toggle_animation();
    void use_hint(Hint hint);
    bool has_used(Hint hint) const;
    void cancel();

    /// `arrow` is an index into `four_neighbors`.
    void hold_arrow(std::size_t arrow, bool down) { arrows_held_.at(arrow) = down; }
    void hold_shift(bool down) { is_shift_held_ = down; }
    void hold_spray(bool down);
    void carry_or_throw();
    void delete_selected();
    bool has_won(const std::string& title) const { return std::ranges::count(settings.won, title) > 0; }
    void toggle_free_look();
    void choose_backdrop(Backdrop chosen) { settings.backdrop = backdrop = chosen; }
    /// Follows the player, or the arrow keys. To be called once a frame; returns whether the view moved.
    bool move_camera();

private:
    void tick(const std::function<void()>& handle_input = {});
    Point arrows() const;
    /// Whether the arrow keys drive something in the world, and not the camera.
    bool is_steering() const;
    void note_win();
    void introduce_scene();
    void open_any_file(const std::filesystem::path& path, std::optional<Matching> matching);

    std::array<bool, 4> arrows_held_{};
    bool is_shift_held_ = false;
    bool is_spraying_ = false;
    std::optional<int> steps_rewinding_;
    float ticks_due_ = 0;
    double since_stored_ = 0;  ///< the settings, in seconds
};

}  // namespace scree
