#pragma once

#include <deque>
#include <future>

#include "scree/game/timeline.hpp"
#include "scree/game/trace.hpp"

namespace scree {

/// The history of one atom on a timeline. It is traced on another thread, one take of about a second at a time,
/// both backward from the moment at which the atom was picked and forward to the present.
class AtomLog {
public:
    static constexpr std::size_t most_seconds_back = 60;

    /// Starts to log the atom at `cell`. Returns false, and changes nothing, if there is no atom there.
    bool pick(const Timeline& timeline, Point cell);
    void close();
    bool is_open() const { return !logs_.empty(); }

    /// Collects a finished trace and starts the next. Call it often. Returns whether there is work still to do.
    bool update(const Timeline& timeline);
    /// Returns the events that are known so far, up to and including `tick`, in order of time.
    std::vector<const AtomEvent*> events_until(std::int64_t tick) const;

private:
    /// What the atom does during one take.
    struct TakeLog {
        Take take;
        Sighting start;
        bool is_rooted = false;  ///< Whether `start` is known to be the atom's first sighting in the take.
        std::vector<AtomEvent> events;
        std::optional<Whereabouts> end;
    };
    enum class Side : std::uint8_t { Earlier, Later };

    bool work_backward(std::span<const Take> takes);
    bool work_forward(std::span<const Take> takes);
    void start_tracing(TakeLog log, Side side);
    void store(TakeLog log);

    std::deque<TakeLog> logs_;
    std::future<TakeLog> pending_;
    Side side_ = Side::Later;
    bool is_stale_ = false;  ///< Whether the pending trace is of an atom that is no longer logged.
    std::size_t seconds_back_ = 0;
};

}  // namespace scree
