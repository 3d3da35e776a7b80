#pragma once

#include <optional>

#include "app/session/guarded.hpp"
#include "app/session/view_snapshot.hpp"
#include "app/storage/autosaver.hpp"
#include "scree/app/app.hpp"

namespace scree {

/// What the window does while time moves on another thread. With no `handle_input`, it moves on the caller's.
struct WhileBusy {
    std::function<void()> handle_input;
    int selected_body = 0;
};

/// The world that is open, and how its time runs.
class Game {
public:
    static constexpr std::array<float, 7> speeds{0.125F, 0.25F, 0.5F, 1, 2, 4, 8};
    static constexpr int normal_speed = 3;

    Game(Launch launch, Workers& workers, Outputs& outputs, Autosaver& autosaver, Notices& notices);

    bool paused = false;
    int speed = normal_speed;                    ///< an index into `speeds`
    Schedule schedule = Schedule::Checkerboard;  ///< for the scenes that are opened

    /// Whether a tick is under way. All that touches the world waits for it, but for `shown` and `reach`.
    bool is_busy() const { return history_.is_busy(); }
    /// The world, or while it is busy the last snapshot of it.
    const World& shown() const { return is_busy() ? view_snapshot_->world : world(); }
    HistoryRange history_range() const {
        return is_busy() ? view_snapshot_->history_range : HistoryRange::of(timeline());
    }

    Timeline& timeline() { return history_->timeline; }
    const Timeline& timeline() const { return history_->timeline; }
    /// Not to be kept across an action: the first after a rewind replaces it.
    const World& world() const { return timeline().world(); }
    /// Those that scenes are opened with. The world's may differ, as after opening a save.
    const SharedCatalogue& player_materials() const { return materials_; }
    /// The open world's materials. Like `shown`, these two never wait for a tick.
    const SharedCatalogue& shared_catalogue() const { return shown().materials->catalogue(); }
    const Catalogue& catalogue() const { return *shared_catalogue(); }
    /// The material in a cell, or the empty material for a cell outside the world.
    const Material& material_at(Point cell) const;
    const std::optional<Playback>& playback() const { return history_->playback; }

    // Each of these three leaves the open world as it is in the library, and goes on with another.
    /// `file` is where it comes from, if anywhere. Throws InputError, and then changes nothing.
    void open(Opening opening, const std::filesystem::path& file = {});
    void reset();
    void clear();

    /// Starts something that one undo takes back. It counts only once it has changed the world, and then takes
    /// over from a recording that is playing.
    void begin_action() { timeline().begin_action(); }
    /// These return whether the action has changed the world, and tell the player what was refused. The second
    /// adds to the action that is under way.
    bool act(Command command);
    bool continue_action(Command command);
    /// Whether the challenge and the engine let the player do it. Tells them if not.
    bool allows(const Command& command);
    /// For the keys and buttons that are held, which are no actions of their own.
    void steer(Command command);
    void undo();
    void redo();
    void travel(std::int64_t tick);
    void rewind(int ticks, const WhileBusy& while_busy = {});
    /// `then` is the first to see the world after it.
    void tick(const WhileBusy& while_busy, const std::function<void()>& then);

    /// Carries the world over to the GPU engine, or with none back.
    void choose_engine(std::optional<gpu::Schedule> wanted);
    /// Null while the CPU engine runs.
    gpu::Engine* gpu() const { return gpu_.get(); }
    /// Goes on on the CPU if the GPU engine has failed, and tells the player.
    void check_engine();
    /// The world, with these cells up to date on either engine.
    const World& world_at(Rect area) {
        timeline().refresh(area);
        return world();
    }

    /// Gives the world other materials, as an action. What the world holds stays, even if the library lacks it.
    /// Returns whether they differ. Throws InputError, and then changes nothing.
    bool set_world_materials(MaterialLibrary library, const Renaming& renaming = {});
    /// Makes the world's materials from the player's, as those are about to become.
    using WorldMaterials = std::function<MaterialLibrary(const MaterialLibrary& players)>;
    /// Changes the player's own materials and the world's, in one action. Throws as `set_world_materials` does.
    void change_materials(const MaterialTexts& texts, const WorldMaterials& for_world,
                          const Renaming& renaming);
    /// Writes the player's own materials that have changed. Returns why that failed, or nothing.
    std::string store_materials();
    MaterialSources& sources() { return sources_; }
    /// Returns whether a material file had changed. Throws InputError if it is wrong.
    bool reload_materials();

private:
    struct History {
        History(Workers& workers, Memory memory) : timeline(workers, memory) {}

        Timeline timeline;
        std::optional<Playback> playback;
    };

    /// What an action did outside the timeline. Undo and redo both swap this with the present.
    struct SideEffect {
        MaterialTexts other_texts;
        MaterialTexts present_texts;  ///< as this window left them; another may have changed them since
    };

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
    SharedCatalogue materials_;
    MaterialSources sources_;
    std::map<int, SideEffect> side_effects_;                ///< by the number of the action
    std::map<int, std::shared_ptr<WorldIdentity>> worlds_;  ///< by their numbers in the timeline
    /// The open world as it was before the undoing and travelling that has gone on since the last action.
    std::optional<Recording> before_navigation_;
    std::string materials_failure_;
};

}  // namespace scree
