#pragma once

#include <array>
#include <string_view>

#include "scree/base/coords.hpp"
#include "scree/base/generic.hpp"
#include "scree/world/atom.hpp"

namespace scree {

/// Something that happened in a tick, for sound, effects and goals.
struct Event {
    enum class Kind : std::uint8_t {
        Impact,  ///< A body struck something. `amount` is its number of atoms.
        Splash,  ///< `amount` drops were thrown up
        Blast,   ///< `amount` is its reach, in cells
        Break,   ///< a body came apart, or terrain came free, into `amount` pieces

        Death,  ///< of the player
        Win,
        // The remaining kinds are totals for the chunk around `cell`. `amount` is how many atoms did this, and
        // `material` is that of one of them.
        Burning,
        Sliding,
        Boiling,
    };

    Kind kind = Kind::Impact;
    MaterialId material = empty_id;
    Point cell;
    int amount = 0;
    float speed = 0;  ///< of an impact or a splash, in cells a tick

    bool is_count() const { return is_one_of(kind, {Kind::Burning, Kind::Sliding, Kind::Boiling}); }

    /// Counts atoms toward one of a chunk's totals.
    void count(MaterialId id, int atoms = 1) {
        material = id;
        amount += atoms;
    }

    friend bool operator==(const Event&, const Event&) = default;
};

inline constexpr std::array<std::string_view, 9> event_names{"impact", "splash",  "blast",   "break",  "death",
                                                             "win",    "burning", "sliding", "boiling"};

}  // namespace scree
