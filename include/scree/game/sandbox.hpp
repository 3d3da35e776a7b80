#pragma once

#include <functional>
#include <memory>

#include "scree/bodies/bodies.hpp"
#include "scree/game/gpu_backend.hpp"
#include "scree/game/recording.hpp"
#include "scree/game/timings.hpp"
#include "scree/sim/simulation.hpp"
#include "scree/world/world.hpp"

namespace scree {

/// The Box2D world is dropped at every multiple of this many ticks, in every run. A snapshot taken then holds
/// all of the sandbox's state.
inline constexpr int ticks_between_keyframes = 60;

/// Why a command was left undone, in whole or in part, or why a script has stopped.
struct Complaint {
    enum class Kind : std::uint8_t {
        Remark,
        Refusal,  ///< A material is unknown, or the table has no room for it.
        ScriptError,
    };

    std::string cause;
    /// The line is that of a scene's draw, or 0 for a player's command. Only a script's error has a file.
    Place place;
    Kind kind = Kind::Remark;
    std::optional<PersonId> person;  ///< The one whose command it was, if it was a person's.
};

/// A running world. It runs the phases of each tick in order, runs the scene's draws and script, and applies
/// commands.
class Sandbox {
public:
    Sandbox(Scene scene, const SharedCatalogue& catalogue, Workers& workers);
    Sandbox(const Snapshot& snapshot, Workers& workers);

    void tick();
    /// Applies a player's command at once, between two ticks.
    void perform(const Order& order);
    void perform(const Command& command) { perform(Order{command}); }
    /// Applies a command as `perform` does, and returns whether anything changed. A command that changed
    /// nothing leaves no trace, even in the random numbers of later commands.
    bool attempt(const Order& order);
    void take(const Step& step) { step ? perform(*step) : tick(); }
    /// Marks every cell dirty. In a world at rest this changes nothing.
    void wake_all() { world_.grid.mark_all_dirty(); }

    /// Makes a GPU backend run the ticks from now on. Null returns them to the CPU. The backend must stay alive
    /// until then.
    void hand_to(GpuBackend* backend);
    GpuBackend* backend() const { return backend_; }
    /// Fetches an area's cells from the GPU backend, if there is one. The world's copy is out of date until
    /// then.
    void refresh(Rect area) {
        if (backend_ != nullptr) backend_->fetch(world_, area);
    }

    Snapshot snapshot(ImageMaker& images) const;

    const World& world() const { return world_; }
    const Bodies& bodies() const { return bodies_; }
    const Scene& scene() const { return *scene_; }
    std::span<const TimedCommand> draws_ahead() const { return std::span(scene_->draws).subspan(next_draw_); }
    /// Returns the complaints since the last call, and clears them. Only the first few are kept.
    std::vector<Complaint> take_complaints() { return std::exchange(complaints_, {}); }
    std::vector<PrintedLine> take_printed() { return std::exchange(world_.printed, {}); }
    std::uint64_t commands_this_tick() const { return commands_this_tick_; }
    const Timings& timings() const { return timings_; }
    void carry_on_timing(const Timings& earlier) { timings_ = earlier; }
    std::span<Chunk* const> awake_chunks() const { return simulation_.awake_chunks(); }
    /// Whether a tick would change nothing but the clock, now and from now on.
    bool at_rest() const {
        return (backend_ != nullptr ? backend_->awake_chunks() == 0 : world_.at_rest()) &&
               draws_ahead().empty();
    }
    std::size_t awake_chunk_count() const {
        return backend_ != nullptr ? backend_->awake_chunks() : world_.awake_chunks();
    }

    /// Sets a function to be called after each phase, and returns the world so that a trace can mark atoms in
    /// it.
    World& watch(std::function<void(Phase)> watcher) {
        watcher_ = std::move(watcher);
        return world_;
    }

private:
    template <class Work>
    void run(Phase phase, Work work);
    template <class Work>
    void edit(Rect area, Work work);
    bool prepare_materials(const Command& command, Complaint context);
    void carry_out(const Command& command, Source source, Author author, Complaint context);
    void draw(const TimedCommand& timed);
    void start_scene_script();
    void complain(Complaint complaint);
    void simulate();
    void finish_tick();
    void apply_due_draws();
    void run_material_scripts();
    void call_scene_script();
    void complain_of(const ScriptError& error, const Script& script, const std::string& material);
    void make_room_for(std::vector<std::string> names);
    void renumber(const SharedCatalogue& catalogue, std::vector<std::string> names, const Renaming& renaming);

    std::shared_ptr<const Scene> scene_;
    World world_;
    Simulation simulation_;
    Bodies bodies_;
    GpuBackend* backend_ = nullptr;
    Timings timings_;
    std::size_t next_draw_ = 0;
    /// What the scene's script has asked for in this tick. It is empty between ticks.
    std::vector<TimedCommand> script_draws_;
    std::uint64_t commands_this_tick_ = 0;
    std::function<void(Phase)> watcher_;
    std::vector<Complaint> complaints_;
};

}  // namespace scree
