#pragma once

#include <map>
#include <set>
#include <span>

#include "sim/signals/sheet.hpp"

namespace scree::signals {

/// Keeps a sheet for each chunk and each body that a circuit reaches. Conductors that are far from any
/// circuitry and from anything live cost nothing. It all follows from the world, so none of it is saved.
class Survey {
public:
    /// Returns how the sheets differ from the last tick's.
    Change update(const SignalAccess& world, std::span<Chunk* const> awake);

    const Roles& roles() const { return roles_; }
    /// Those of chunks by column and row, and then those of bodies by id.
    std::span<Sheet* const> sheets() const { return sheets_; }
    /// These are null if there is none.
    const Sheet* of_chunk(Point position) const;
    const Sheet* of_body(int id) const;

private:
    using Key = std::pair<int, int>;

    void find_seeds(const Matter& matter, std::span<Chunk* const> awake);
    Change read_chunks(const SignalAccess& world, std::vector<Point>& pending);
    Change read_bodies(const SignalAccess& world, std::vector<Point>& pending);

    std::shared_ptr<const MaterialTable> materials_;
    Roles roles_{};
    std::set<Key> seeds_;  ///< the chunks that have circuitry, or an atom that is live or idle
    std::map<Key, Sheet> chunks_;
    std::map<int, Sheet> bodies_;
    std::vector<Sheet*> sheets_;
};

}  // namespace scree::signals
