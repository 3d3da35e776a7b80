#pragma once

#include <map>
#include <set>
#include <span>

#include "sim/signals/sheet.hpp"

namespace scree::signals {

/// The set of sheets, with one for each chunk and each body that a circuit reaches. Conductors that are far
/// from any circuit part or live atom get no sheet, and cost nothing. The sheets are derived from the world, so
/// they are not saved.
class Survey {
public:
    explicit Survey(Workers& workers) : workers_(workers) {}

    /// Updates the sheets from the world, and returns how they differ from the last tick's. `fed_wires` are the
    /// cells that dynamos feed, which may be in circuits of nothing but plain metal.
    Change update(const CircuitAccess& world, std::span<Chunk* const> awake, std::span<const Anchor> fed_wires);

    const Roles& roles() const { return roles_; }
    /// Returns the sheets of chunks, by column and row, followed by the sheets of bodies, by id.
    std::span<Sheet* const> sheets() const { return sheets_; }
    /// These two return null if the chunk or the body has no sheet.
    const Sheet* of_chunk(Point position) const;
    const Sheet* of_body(int id) const;

private:
    using Key = std::pair<int, int>;

    void find_seeds(const Matter& matter, std::span<Chunk* const> awake);
    Change read_chunks(const CircuitAccess& world, std::vector<Point>& pending);
    Change read_bodies(const CircuitAccess& world, std::vector<Point>& pending);

    Workers& workers_;
    std::shared_ptr<const MaterialTable> materials_;
    Roles roles_{};
    std::set<Key> seeds_;  ///< the chunks that have circuitry, or an atom that is live or idle
    std::map<Key, Sheet> chunks_;
    std::map<int, Sheet> bodies_;
    std::vector<Sheet*> sheets_;
};

}  // namespace scree::signals
