#pragma once

#include <optional>

#include "app/session/glance.hpp"
#include "app/session/guarded.hpp"
#include "app/session/notices.hpp"
#include "scree/app/app.hpp"

namespace scree {

/// What the window does while time moves on another thread. With no `serve`, it moves on the caller's.
struct Meanwhile {
    std::function<void()> serve;
    int selected_body = 0;
};

/// The world that is open, and how its time runs.
class Game {
public:
    static constexpr std::array<float, 7> speeds{0.125F, 0.25F, 0.5F, 1, 2, 4, 8};
    static constexpr int normal_speed = 3;

    Game(Launch launch, Workers& workers, Outputs& outputs, Notices& notices);

    bool paused = false;
    int speed = normal_speed;                    ///< an index into `speeds`
    Schedule schedule = Schedule::Checkerboard;  ///< for the scenes that are opened

    /// Whether a tick is under way. All that touches the world waits for it, but for `shown` and `reach`.
    bool is_busy() const { return course_.is_busy(); }
    /// The world, or while it is busy the last glance at it.
    const World& shown() const { return is_busy() ? glance_->world : world(); }
    Reach reach() const { return is_busy() ? glance_->reach : Reach::of(timeline()); }

    Timeline& timeline() { return course_->timeline; }
    const Timeline& timeline() const { return course_->timeline; }
    /// Not to be kept across an action: the first after a rewind replaces it.
    const World& world() const { return timeline().world(); }
    /// Those that scenes are opened with. The world's may differ, as after opening a save.
    const SharedCatalogue& own_materials() const { return materials_; }
    const std::optional<Playback>& playback() const { return course_->playback; }
    /// Whether the player has done anything to this world.
    bool is_edited() const { return is_edited_; }

    /// Throws InputError, and then changes nothing.
    void open(Opening opening);
    void reset();
    /// Starts something that one undo takes back. It takes over from a recording that is playing.
    void begin_action();
    /// These return whether the challenge allowed it, and tell the player if not. The second adds to the action
    /// that is under way.
    bool act(Command command);
    bool go_on(Command command);
    void undo();
    void redo();
    void travel(std::int64_t tick);
    void rewind(int ticks, const Meanwhile& meanwhile = {});
    /// `then` is the first to see the world after it.
    void tick(const Meanwhile& meanwhile, const std::function<void()>& then);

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

    /// For the world, and for scenes from now on. What the world holds stays, even if the library lacks it.
    /// Throws InputError, and then changes nothing.
    void adopt(MaterialLibrary library, const Renaming& renaming = {});
    MaterialSources& sources() { return sources_; }
    /// Returns whether a material file had changed. Throws InputError if it is wrong.
    bool reload_materials();

private:
    struct Course {
        Course(Workers& workers, Memory memory) : timeline(workers, memory) {}

        Timeline timeline;
        std::optional<Playback> playback;
    };

    void move_time(const Meanwhile& meanwhile, const Guarded<Course>::Task& task);
    template <class Work>
    void on_cpu(Work work);
    bool can_travel();
    void take_over();
    void pass_on_complaints();
    bool allows(const Command& command);

    Outputs& outputs_;
    Notices& notices_;
    std::unique_ptr<gpu::Engine> gpu_;
    Guarded<Course> course_;
    std::optional<Glance> glance_;
    Opening opened_;
    SharedCatalogue materials_;
    MaterialSources sources_;
    std::pair<int, std::size_t> complaints_passed_on_;  ///< a sandbox's generation, and how many of its
    bool is_edited_ = false;
};

}  // namespace scree
