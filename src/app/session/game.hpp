#pragma once

#include <optional>

#include "app/session/console.hpp"
#include "app/session/guarded.hpp"
#include "app/session/room.hpp"
#include "app/session/view_snapshot.hpp"
#include "app/storage/autosaver.hpp"
#include "scree/app/app.hpp"

namespace scree {

/// What the window needs in order to stay responsive while ticks run on another thread. Without `handle_input`,
/// ticks run on the calling thread.
struct WhileBusy {
    std::function<void()> handle_input;
    /// The id of a body that the view snapshot must include.
    int selected_body = 0;
};

/// The open world, with its history, its materials and the engine that runs it. The player's commands go
/// through this class, which checks them against the challenge and tells the autosaver of them.
class Game {
public:
    static constexpr std::array<float, 7> speeds{0.125F, 0.25F, 0.5F, 1, 2, 4, 8};
    static constexpr int normal_speed = 3;

    Game(Launch launch, Workers& workers, Outputs& outputs, Autosaver& autosaver, Notices& notices);

    Console console;
    bool paused = false;
    int speed = normal_speed;                    ///< An index into `speeds`.
    Schedule schedule = Schedule::Checkerboard;  ///< The schedule that scenes are opened with.

    /// Whether a tick is running on another thread. Every method that touches the world waits for that tick,
    /// unless it says otherwise.
    bool is_busy() const { return history_.is_busy(); }
    /// The world to draw. While a tick is running, this is the snapshot from before it. Neither this nor
    /// `history_range` waits.
    const World& shown() const { return is_busy() ? view_snapshot_->world : world(); }
    HistoryRange history_range() const {
        HistoryRange range = is_busy() ? view_snapshot_->history_range : HistoryRange::of(timeline());
        if (room_) range = {range.first_tick, range.last_tick, !own_state().actions.empty(), false};
        return range;
    }

    Timeline& timeline() { return history_->timeline; }
    const Timeline& timeline() const { return history_->timeline; }
    /// Do not keep this reference across an action, because the first action after a rewind replaces the world.
    const World& world() const { return timeline().world(); }
    /// The player's materials, which scenes are opened with. The open world's may differ, for example after
    /// opening a save.
    const SharedCatalogue& player_materials() const { return materials_; }
    /// The open world's materials. Like `shown`, these two never wait for a tick.
    const SharedCatalogue& shared_catalogue() const { return shown().materials->catalogue(); }
    const Catalogue& catalogue() const { return *shared_catalogue(); }
    /// The material in a cell, or the empty material for a cell outside the world.
    const Material& material_at(Point cell) const;
    const std::optional<Playback>& playback() const { return history_->playback; }

    /// Whether the world could be won when it was opened, so that opening it again is a new try.
    bool was_opened_as_challenge() const { return was_opened_as_challenge_; }

    // Each of these three autosaves the open world, and then goes on with another.
    /// `file` is where the world comes from, if anywhere. Throws InputError, and then changes nothing.
    void open(Opening opening, const std::filesystem::path& file = {});
    void reset();
    void clear();
    /// Makes the present moment the one that a reset goes back to, as when a challenge has been started.
    void mark_start();

    /// Starts an action, which is what one undo takes back. The action counts only once it has changed the
    /// world, and then it stops a recording that is playing.
    void begin_action() { room_ ? void(begins_action_ = true) : timeline().begin_action(); }
    /// Returns the number of the action that undo would take back. It is 0 in a room, where undo is a command.
    int action_to_undo() const { return room_ ? 0 : timeline().action_to_undo(); }
    /// `act` starts an action with one command, and `continue_action` adds a command to the action that is
    /// under way. Both return whether the action has changed the world, and tell the player what was refused.
    bool act(Command command);
    bool continue_action(Command command);
    /// Whether the challenge and the engine allow a command. If they do not, the player is told why.
    bool allows(const Command& command);
    /// Performs a command for a key or a button that is held. It is no undo step of its own.
    void steer(Command command);
    void undo();
    void redo();
    void travel(std::int64_t tick);
    void rewind(int ticks, const WhileBusy& while_busy = {});
    /// Runs one tick. `then` is called on this thread, before any other code sees the new state.
    void tick(const WhileBusy& while_busy, const std::function<void()>& then);

    // The functions for rooms are in game_room.cpp.
    /// Lets others join this world. Throws std::runtime_error.
    void host_room(NetworkRoom::Reach reach, const std::string& name);
    /// Starts to join a room. Its world takes the place of the open one when it has come.
    void join_room(const net::Invitation& invitation, const std::string& name);
    /// Leaves or closes the room, if there is one. The world stays, and is the player's alone.
    void leave_room();
    /// Tells the room that the program is ending, and leaves the world as everybody has it.
    void say_goodbye();
    enum class RoomNews : std::uint8_t { None, Change, NewWorld };
    /// Sends and receives. Call it in each frame, with the time in seconds.
    RoomNews update_room(double now);
    /// Returns whether the player is a guest, and if so tells them that only the host can do something.
    bool is_left_to_host(const char* what);
    /// Whether the player is a guest who has pasted something that the host has not yet confirmed.
    bool awaits_paste() const;
    // None of the next five waits for a tick.
    NetworkRoom* room() const { return room_.get(); }
    bool is_guest() const { return room_ && room_->guest() != nullptr; }
    PersonId person() const { return room_ ? room_->person() : 0; }
    const Person& own_state() const;
    /// The keys that the world has been told are held, even if the host has not yet confirmed them.
    Steering own_steering() const;
    void toggle_pause() { paused = is_left_to_host("pause") ? paused : !paused; }

    /// Moves the world to the GPU engine with this schedule, or with no schedule back to the CPU engine.
    void choose_engine(std::optional<gpu::Schedule> wanted);
    /// The GPU engine, or null while the CPU engine runs.
    gpu::Engine* gpu() const { return gpu_.get(); }
    /// Falls back to the CPU engine if the GPU engine has failed, and tells the player.
    void check_engine();
    /// The world, with these cells up to date on either engine.
    const World& world_at(Rect area) {
        timeline().refresh(area);
        return world();
    }

    /// Gives the world other materials, as an action. A material that the world holds atoms of stays, even if
    /// `library` lacks it. Returns whether anything changed. Throws InputError, and then changes nothing.
    bool set_world_materials(MaterialLibrary library, const Renaming& renaming = {});
    /// A function that derives the world's new materials from the player's new ones.
    using WorldMaterials = std::function<MaterialLibrary(const MaterialLibrary& players)>;
    /// Changes the player's own materials and the world's, in one action. Throws as `set_world_materials` does.
    void change_materials(const MaterialTexts& texts, const WorldMaterials& for_world,
                          const Renaming& renaming);
    /// Writes those of the player's own materials that have changed. Returns why that failed, or an empty
    /// string.
    std::string store_materials();
    MaterialSources& sources() { return sources_; }
    /// Reads the material files again if any has changed, and returns whether the materials did. Throws
    /// InputError if a file is invalid.
    bool reload_materials();

    /// Gives the world another scene script, as an action. That may also make its challenge a draft.
    void set_scene_script(const Script& code, bool makes_draft);
    /// Reads the Lua files of the open scene that have changed, and returns whether any has. Throws InputError
    /// if one is invalid.
    bool reload_script_files();

private:
    /// The state that a tick on another thread works on.
    struct History {
        History(Workers& workers, Memory memory) : timeline(workers, memory) {}

        Timeline timeline;
        std::optional<Playback> playback;
    };

    /// The material files that an action changed, which the timeline knows nothing of. Undo and redo both swap
    /// `other_texts` with the files' present texts.
    struct SideEffect {
        MaterialTexts other_texts;
        /// The texts as this window left them. Another window may have changed the files since.
        MaterialTexts present_texts;
    };

    /// A Lua file that the open scene names, for its own script if `material` is empty.
    struct ScriptFile {
        std::string material;
        std::string path;
        std::filesystem::file_time_type time;
    };

    bool give_order(Command command, bool is_of_action);
    bool follow_host();
    void watch_script_files();
    void reload_script(const std::string& material, const Script& script);
    /// Lets the game run on after a script has been changed, if it was a script's error that paused it.
    void resume_after_error();
    void collect_printed_lines();
    void note_side_effect(SideEffect effect);
    void swap_materials(SideEffect& effect);
    void undo_or_redo(int action, void (Timeline::*step)(), int world_number);
    void begin_world(const std::filesystem::path& file, const std::string& title);
    void prepare_navigation_to(int number);
    void sync_autosaver();
    void run_time_task(const WhileBusy& while_busy, const Guarded<History>::Task& task);
    template <class Work>
    void on_cpu(Work work);
    bool can_travel();
    void note_player_edit();
    void report_errors();

    Outputs& outputs_;
    Autosaver& autosaver_;
    Notices& notices_;
    std::unique_ptr<gpu::Engine> gpu_;
    Guarded<History> history_;
    std::optional<ViewSnapshot> view_snapshot_;
    Opening opened_;
    bool was_opened_as_challenge_ = false;
    SharedCatalogue materials_;
    MaterialSources sources_;
    std::map<int, SideEffect> side_effects_;                ///< Keyed by the number of the action.
    std::map<int, std::shared_ptr<WorldIdentity>> worlds_;  ///< Keyed by the world's number.
    /// The open world as it was before the player began to undo or to travel in time. The next action clears
    /// it.
    std::optional<Recording> before_navigation_;
    std::string materials_failure_;
    std::unique_ptr<NetworkRoom> room_;
    double room_time_ = 0;
    bool begins_action_ = false;      ///< Whether the next command in a room starts an action.
    bool has_another_world_ = false;  ///< Whether the host has sent another world, which has no identity yet.
    std::vector<ScriptFile> script_files_;
    int watched_world_ = 0;  ///< The number of the world that those files belong to.
    bool is_paused_by_error_ = false;
    std::string script_error_;  ///< The notice of the last error in a script.
};

}  // namespace scree
