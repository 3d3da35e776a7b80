#pragma once

#include <deque>
#include <future>

#include "scree/game/timeline.hpp"
#include "scree/game/trace.hpp"

namespace scree {

/// The story of one atom on a timeline. It is worked out a second at a time on another thread, back from where
/// the atom was picked and on to the present.
class AtomLog {
public:
    static constexpr std::size_t most_seconds_back = 60;

    /// Returns whether there is an atom at the cell.
    bool pick(const Timeline& timeline, Point cell);
    void close();
    bool is_open() const { return !logs_.empty(); }

    /// To be called often. Returns whether there is work still to do.
    bool update(const Timeline& timeline);
    /// In order of time, up to a tick.
    std::vector<const AtomEvent*> events_until(std::int64_t tick) const;

private:
    /// What the atom does in one take.
    struct TakeLog {
        Take take;
        Sighting start;
        bool is_rooted = false;  ///< `start` is the first sighting in the take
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
    bool is_stale_ = false;  ///< what is being traced is about another atom
    std::size_t seconds_back_ = 0;
};

}  // namespace scree
