#pragma once

#include <deque>
#include <map>
#include <memory>
#include <vector>

#include "scree/game/sandbox.hpp"

namespace scree {

/// The settings for how much history a timeline keeps.
struct Memory {
    /// The memory limit in bytes, past which the oldest keyframes are dropped. At 0 no keyframes are taken, and
    /// nothing can be saved.
    std::size_t budget = std::size_t{440} << 20;
    /// Whether to keep every step, and a hash of each keyframe, so that a full recording can be made.
    bool records = false;
};

/// A sandbox with its history. Every change to the sandbox goes through this class, which keeps a keyframe for
/// each second and the steps since. Any moment can be rebuilt by replaying steps from the keyframe before it.
class Timeline {
public:
    static constexpr std::size_t most_undo_steps = 1000;
    static constexpr std::size_t fewest_undo_steps = 200;

    /// A timeline has no sandbox until `open` is called.
    Timeline(Workers& workers, Memory memory) : workers_(workers), memory_(memory) {}

    void open(Scene scene, const SharedCatalogue& catalogue);
    void open(const std::shared_ptr<const Snapshot>& snapshot);
    void open(const Recording& save);
    void take(const Step& step);
    void tick() { take(nullptr); }
    void obey(Order order) { take(std::make_shared<const Order>(std::move(order))); }
    void perform(Command command) { obey({std::move(command)}); }
    void redefine(Redefine materials);

    /// Lets a GPU backend run the ticks from now on, or gives them back to the sandbox if `backend` is null.
    /// The GPU's ticks cannot be replayed, so a keyframe is taken before each action and each save. Call this
    /// with null before opening a world, undoing or travelling.
    void hand_to(GpuBackend* backend);
    void refresh(Rect area) { sandbox_->refresh(area); }
    void refresh() { refresh(world().grid.bounds()); }

    std::vector<Complaint> take_complaints() { return sandbox_->take_complaints(); }

    std::vector<PrintedLine> take_printed() { return sandbox_->take_printed(); }

    bool has_world() const { return sandbox_ != nullptr; }
    const Sandbox& sandbox() const { return *sandbox_; }
    const World& world() const { return sandbox_->world(); }
    /// Returns a number that changes whenever the sandbox is replaced by another.
    int generation() const { return generation_; }
    /// Returns a number that changes whenever the world may have changed.
    std::uint64_t revision() const { return revision_; }

    /// What has happened to the world since the journal was last taken. The host of a room passes it on.
    struct Journal {
        std::vector<Step> steps;
        /// Whether the world has changed other than by steps, as by a rewind. Then the steps do not explain it.
        bool has_jumped = false;
    };
    void keep_journal(bool keeps) { journal_ = keeps ? std::optional(Journal{}) : std::nullopt; }
    Journal take_journal() { return std::exchange(journal_.value(), {}); }

    /// Starts an action, which is one step of undo. Undo comes back to this moment, and the redo list is
    /// cleared.
    void mark();
    /// Starts an action as `mark` does, but only once a command given to `act` has changed the world. So an
    /// action that does nothing leaves undo, redo and the future as they are.
    void begin_action();
    /// Performs a command as part of the current action. Returns false if the action has changed nothing so
    /// far.
    bool act(Command command);
    bool can_undo() const { return !undo_.empty(); }
    bool can_redo() const { return !redo_.empty(); }
    void undo() { swap_present(undo_, redo_); }
    void redo() { swap_present(redo_, undo_); }
    /// These return the number of the action that undo would take back, or that redo would do again. The number
    /// is 0 if there is none, or if the step is a branch in time and not an action.
    int action_to_undo() const { return can_undo() ? undo_.back().action : 0; }
    int action_to_redo() const { return can_redo() ? redo_.back().action : 0; }

    // Each moment has the number of the world that it belongs to, so that a caller can tell when undo or travel
    // would lead into another. These two start a new number, just after an opening or a Clear.
    void number_opened_world();
    void number_cleared_world();
    int world_number() const { return now_.world(); }
    int world_number_at(std::int64_t tick) const { return find(tick).world(); }
    int world_number_to_undo() const { return undo_.back().moment.world(); }
    int world_number_to_redo() const { return redo_.back().moment.world(); }

    // These return the first and the last tick that `travel` can reach, since the world was opened.
    std::int64_t first_tick() const;
    std::int64_t last_tick() const { return std::max(tip_.tick(), world().tick); }
    /// Jumps to a tick. After a jump back, the later ticks stay reachable until a new step is taken. From then
    /// on, undo still leads back to them.
    void travel(std::int64_t tick);
    /// Goes back by some ticks. It caches the snapshots that it passes, so repeated calls are faster than
    /// `travel`.
    void rewind(int ticks);

    std::shared_ptr<const Snapshot> snapshot();
    Recording save();
    /// Returns a recording from as far back as history is kept, up to the present.
    Recording recording();
    /// Returns up to `most` takes that lead to the present, the latest last. Each runs from one keyframe to the
    /// next.
    std::vector<Take> recent_takes(std::size_t most) const;
    std::size_t bytes_held() const { return images_.bytes_held() + keyframe_bytes_; }

private:
    struct Segment;
    struct Moment {
        std::shared_ptr<Segment> segment;
        std::size_t steps = 0;

        std::int64_t tick() const;
        int world() const;
        friend bool operator==(const Moment&, const Moment&) = default;
    };
    /// An entry of the undo or the redo list. It holds on to its keyframe, so that the moment stays reachable
    /// after its segment has dropped that.
    struct Bookmark {
        Moment moment;
        std::shared_ptr<const Snapshot> keyframe;
        int action = 0;
    };
    /// How a segment follows from the one before: as the same run going on, or as a break that cannot be
    /// replayed.
    enum class Link : std::uint8_t { Tick, NewWorld };

    void replace(std::unique_ptr<Sandbox> sandbox, const Snapshot* source);
    void begin_segment(Link link);
    void hold_keyframe(const std::shared_ptr<Segment>& segment);
    void branch();
    void sync_with_gpu();
    void trim();
    void add_step(const Step& step);
    static Bookmark bookmark(const Moment& moment, int action = 0);
    static void remember(std::deque<Bookmark>& list, Bookmark bookmark);
    void swap_present(std::deque<Bookmark>& from, std::deque<Bookmark>& to);
    Moment find(std::int64_t tick) const;
    void recompute(const Moment& moment, bool fills_rewind_cache);

    Workers& workers_;
    Memory memory_;
    std::unique_ptr<Sandbox> sandbox_;
    ImageMaker images_;
    int generation_ = 0;
    std::uint64_t revision_ = 0;

    Moment now_;
    /// The latest moment of this line of history. After travelling back, it is later than `now_`.
    Moment tip_;
    std::deque<Bookmark> undo_;
    std::deque<Bookmark> redo_;
    /// Where the current action began, for as long as that action has changed nothing.
    std::optional<Bookmark> idle_action_;
    int last_action_ = 0;
    int last_world_ = 0;

    /// The segments that hold keyframes, the oldest first, each with the bytes that it counts toward the
    /// budget.
    std::deque<std::pair<std::weak_ptr<Segment>, std::size_t>> held_;
    std::size_t keyframe_bytes_ = 0;

    /// Snapshots within `cached_segment_`, by step, for `rewind`. They are good for display, but lack Box2D's
    /// state, so the moment is computed again from its keyframe before play goes on.
    std::map<std::size_t, Snapshot> rewind_cache_;
    std::shared_ptr<Segment> cached_segment_;
    bool is_from_rewind_cache_ = false;
    std::uint64_t synced_revision_ = 0;
    std::optional<Journal> journal_;
};

}  // namespace scree
