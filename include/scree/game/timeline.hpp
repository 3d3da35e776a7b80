#pragma once

#include <deque>
#include <map>
#include <memory>
#include <vector>

#include "scree/game/sandbox.hpp"

namespace scree {

/// What a timeline keeps.
struct Memory {
    /// Past this many bytes the oldest keyframes go. At 0 none are taken, and nothing can be saved.
    std::size_t budget = std::size_t{440} << 20;
    /// Every step and a hash for each keyframe, for a recording.
    bool records = false;
};

/// A sandbox with a past. All that is done to the sandbox goes through here, and is kept as a keyframe for
/// each second and the steps since; from those any moment can be worked out again.
class Timeline {
public:
    static constexpr std::size_t most_undo_steps = 1000;
    static constexpr std::size_t fewest_undo_steps = 200;

    /// It has no sandbox until something is opened.
    Timeline(Workers& workers, Memory memory) : workers_(workers), memory_(memory) {}

    void open(Scene scene, const SharedCatalogue& catalogue);
    void open(const std::shared_ptr<const Snapshot>& snapshot);
    void open(const Recording& save);
    void take(const Step& step);
    void tick() { take(nullptr); }
    void perform(Command command) { take(std::make_shared<const Command>(std::move(command))); }
    void redefine(Redefine materials);

    /// Has a GPU backend tick from now on, or with null the sandbox again. A GPU backend's ticks cannot be
    /// worked out again, so a keyframe is taken before each action and each save. Take over before opening,
    /// undoing or travelling.
    void hand_to(GpuBackend* backend);
    void refresh(Rect area) { sandbox_->refresh(area); }
    void refresh() { refresh(world().grid.bounds()); }

    std::vector<Complaint> take_complaints() { return sandbox_->take_complaints(); }

    bool has_world() const { return sandbox_ != nullptr; }
    const Sandbox& sandbox() const { return *sandbox_; }
    const World& world() const { return sandbox_->world(); }
    /// Changes whenever the sandbox is replaced by another.
    int generation() const { return generation_; }
    /// Changes whenever the world may have.
    std::uint64_t revision() const { return revision_; }

    /// Starts an action: undo comes back to here, and redo is given up.
    void mark();
    /// As `mark`, but only once a command given to `act` has changed the world. So an action that does nothing
    /// leaves undo, redo and the future as they are.
    void begin_action();
    /// Performs a command as part of the action under way. Returns false if that has changed nothing so far.
    bool act(Command command);
    bool can_undo() const { return !undo_.empty(); }
    bool can_redo() const { return !redo_.empty(); }
    void undo() { swap_present(undo_, redo_); }
    void redo() { swap_present(redo_, undo_); }
    /// The number of the action that each would take back or do again. It is 0 for a branching in time, or
    /// none.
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

    // The ticks within reach, since the world was opened.
    std::int64_t first_tick() const;
    std::int64_t last_tick() const { return std::max(tip_.tick(), world().tick); }
    /// The future stays within reach until something is done; after that, undo still leads back to it.
    void travel(std::int64_t tick);
    /// As `travel`, but quicker when it is called again and again for the ticks before.
    void rewind(int ticks);

    Recording save();
    /// From as far back as is known, to the present.
    Recording recording();
    /// The segments from keyframe to keyframe that lead to the present, the latest last.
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
    /// A moment that stays within reach after its segment has lost its keyframe.
    struct Bookmark {
        Moment moment;
        std::shared_ptr<const Snapshot> keyframe;
        int action = 0;
    };
    /// How a segment follows from the one before.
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
    std::shared_ptr<const Snapshot> snapshot();

    Workers& workers_;
    Memory memory_;
    std::unique_ptr<Sandbox> sandbox_;
    ImageMaker images_;
    int generation_ = 0;
    std::uint64_t revision_ = 0;

    Moment now_;
    Moment tip_;  ///< later than now, after travelling back
    std::deque<Bookmark> undo_;
    std::deque<Bookmark> redo_;
    std::optional<Bookmark> idle_action_;  ///< where an action began that has yet to change anything
    int last_action_ = 0;
    int last_world_ = 0;

    /// Those with keyframes, the oldest first, and what each counts for.
    std::deque<std::pair<std::weak_ptr<Segment>, std::size_t>> held_;
    std::size_t keyframe_bytes_ = 0;

    /// Snapshots within one segment, by step. They look right, but lack Box2D's state, so play never goes on
    /// from one.
    std::map<std::size_t, Snapshot> rewind_cache_;
    std::shared_ptr<Segment> cached_segment_;
    bool is_from_rewind_cache_ = false;
    std::uint64_t synced_revision_ = 0;
};

}  // namespace scree
