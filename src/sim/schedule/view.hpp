#pragma once

#include <atomic>
#include <cassert>

#include "sim/schedule/outbox.hpp"
#include "sim/tuning.hpp"

namespace scree {

/// A cell rule's window onto the grid: the cells around one atom, addressed by their offset from it. Every
/// write through it sets the moved and dirty flags, so that no rule can forget to.
class View {
public:
    /// How many cells beyond its own chunk a job may touch. The jobs of one pass are a chunk apart, so each may
    /// use just under half of the chunk between them.
    static constexpr int reach = chunk_size / 2 - 1;

    /// Chunks outside `block` look like the world's edge.
    View(RuleAccess& world, Chunk& chunk, Rect block, Outbox& outbox)
        : materials(*world.materials),
          bands(materials.bands()),
          wind(world.air.wind_in(chunk.position)),
          random(world.clock.random().at(chunk.position, Purpose::Act)),
          burning{.kind = Event::Kind::Burning, .cell = chunk.middle()},
          sliding{.kind = Event::Kind::Sliding, .cell = chunk.middle()},
          world_(world),
          home_(chunk),
          outbox_(outbox) {
        Rect{-1, -1, 2, 2}.for_each([&](Point offset) {
            const Point position = chunk.position + offset;
            chunks_[offset.y + 1][offset.x + 1] =
                block.contains(position) ? &world.grid.chunk_or_stand_in(position) : &world.grid.boundary();
        });
    }

    const MaterialTable& materials;
    const Bands& bands;
    /// The wind in the job's chunk, or null if the air there is asleep.
    const WindChunk* wind;
    Random random;
    Event burning;
    Event sliding;
    /// The materials whose atoms need a turn even when at rest. A material that only reacts is removed once the
    /// chunk is found to hold no partner for it.
    MaterialSet always_active = bands.always_active;
    /// The materials that only react, and whose partners have not yet been searched for in this chunk.
    MaterialSet unscreened = bands.only_reactive;

    /// Starts the turn of the atom at `local` in the job's chunk.
    void focus(Point local) { at_ = local; }

    // For rules that work on a whole row of the job's chunk.
    Chunk& home() const { return home_; }

    void keep_awake(int y, Mask cells) {
        home_.dirty[y] |= cells;
        world_.grid.note_dirty(home_);
    }

    /// The job's own chunk, or one of the eight around it.
    const Chunk& chunk(Point offset) const { return *chunks_[offset.y + 1][offset.x + 1]; }

    Point position() const { return home_.origin() + at_; }

    [[gnu::always_inline]] MaterialId id(Point offset = here) const {
        return chunk_at(offset).cells.material(local(offset));
    }
    const Material& material(Point offset = here) const { return materials[id(offset)]; }
    [[gnu::always_inline]] Atom get(Point offset = here) const {
        return chunk_at(offset).cells.get(local(offset));
    }
    Mode mode(Point offset) const { return Atom{.state = byte(state_plane, offset)}.mode(); }
    bool is_empty(Point offset) const { return id(offset) == empty_id; }
    bool is_owned(Point offset) const {
        return has_bit(chunk_at(offset).owned[local(offset).y], local(offset).x);
    }
    bool is_airy(Point offset) const { return bands.is_airy(id(offset)); }
    bool is_falling(Point offset) const {
        return bands.is_loose(id(offset)) && chunk_at(offset).cells.fall(local(offset)) >= fall::slowest;
    }

    /// Whether a cell is in a sealed space whose pressure is below that of the open air.
    bool is_under_suction(Point offset) const {
        const Chamber* chamber = world_.air.chamber_at(position() + offset);
        return chamber != nullptr && chamber->pressure < 0;
    }

    /// Whether a cell holds something at rest that an atom of `mover` cannot push aside.
    bool is_settled(Point offset, MaterialId mover) const {
        return !gives_way(offset, mover) && byte(fall_plane, offset) == fall::resting;
    }

    bool gives_way(Point offset, MaterialId mover) const {
        const MaterialId other = id(offset);
        return bands.is_airy(other) || (other < mover && bands.is_liquid(other));
    }

    /// Whether a neighbor is in contact. A diagonal one is not, if a thin wall runs between the two.
    bool touches(Point neighbor) const {
        const auto is_wall = [&](Point offset) { return bands.is_fixed(id(offset)) && id(offset) != id(); };
        return neighbor.x == 0 || neighbor.y == 0 || !is_wall({neighbor.x, 0}) || !is_wall({0, neighbor.y});
    }

    /// Writes an atom, and marks it as moved so that it gets no further turn in this tick.
    [[gnu::always_inline]] void set(Point offset, const Atom& atom) {
        Chunk& chunk = chunk_at(offset);
        const Point cell = local(offset);
        assert(chunk.cells.material(cell) != boundary_id);
        chunk.cells.set(cell, atom);
        note_written(chunk, cell);
    }

    /// Replaces the atom at `offset` with a new one of `material`.
    void create(Point offset, MaterialId material, std::optional<Heat> heat = {}) {
        replace(offset, materials.remake(get(offset), material, random, heat));
    }

    /// Writes an atom only if it differs from the one there. An unchanged atom keeps its turn, and may sleep.
    void change(Point offset, const Atom& atom) {
        if (atom != get(offset)) replace(offset, atom);
    }

    /// Swaps the focused atom with the one at `offset`, and moves the focus there. `atom` is the focused atom's
    /// new value, whose extras must be unchanged. The caller must have checked that the way is free.
    [[gnu::always_inline]] void move(Point offset, const Atom& atom) {
        // Both cells are found first, since the compiler must assume that writing a byte changes the view.
        Chunk& source = chunk_at(here);
        Chunk& target = chunk_at(offset);
        const Point from = local(here);
        const Point to = local(offset);
        assert(target.cells.material(to) != boundary_id);
        at_ = at_ + offset;
        source.cells.set_all_but_extras(from, target.cells.get(to));
        target.cells.set_all_but_extras(to, atom);
        if (source.cells.has_any(extra_planes) || target.cells.has_any(extra_planes))
            swap_extras(source.cells, from, target.cells, to);
        note_written(source, from);
        note_written(target, to);
    }

    /// Keeps the focused cell awake in the next tick, for an atom that is waiting for a random event.
    void stay_awake() { mark_dirty(chunk_at(here), local(here)); }

    /// Samples the chance, and stays awake to try again.
    bool succeeds(Chance chance) {
        if (chance.possible()) stay_awake();
        return random.sample(chance);
    }

    /// Turns the atom at `offset` into a particle, if the world has space for one.
    bool fling(Point offset, Vec2 velocity) {
        assert(!is_empty(offset));
        if (!emit(offset, get(offset), velocity)) return false;
        set(offset, {});
        return true;
    }

    bool emit(Point offset, const Atom& atom, Vec2 velocity) {
        std::size_t& space =
            bands.rays.contains(atom.material) ? outbox_.space_for_rays : outbox_.space_for_atoms;
        if (atom.material == empty_id || space == 0) return false;
        --space;
        outbox_.particles.push_back({atom, center_of(position() + offset), velocity});
        return true;
    }

    void report(const Event& event) { outbox_.report(event); }
    void report_slope() { outbox_.grains.slides.push_back(position()); }
    void report_belt() { outbox_.grains.belts.push_back(position()); }
    void report_lips(int y, Mask cells) {
        for_each_bit(cells, [&](int x) { outbox_.grains.lips.push_back(home_.origin() + Point{x, y}); });
    }
    /// Queues a search for light, which finishes the atom's turn after the pass, because the sky is beyond a
    /// view's reach. A null `reaction` means that the atom is a growing shoot.
    void look_for_light(const Reaction* reaction = nullptr, Point partner = here) {
        outbox_.light_queries.push_back({position(), id(), reaction, partner});
    }
    void release_gas(float gas, Point offset = here) {
        outbox_.gas_sources.push_back({position() + offset, gas});
    }
    void detonate(int strength) { outbox_.blasts.push_back({position(), strength}); }

private:
    void replace(Point offset, const Atom& atom) {
        const bool cuts = bands.solids.contains(id(offset)) && !bands.solids.contains(atom.material);
        if (cuts && !is_owned(offset)) outbox_.cuts.push_back(position() + offset);
        set(offset, atom);
    }

    Point local(Point offset) const { return within_chunk(at_ + offset); }
    std::uint8_t byte(int plane, Point offset) const { return chunk_at(offset).cells.at(plane, local(offset)); }

    Chunk& chunk_at(Point offset) const {
        const Point cell = at_ + offset;
        assert((Rect{-reach, -reach, chunk_size + reach, chunk_size + reach}.contains(cell)));
        return *chunks_[(cell.y >> chunk_bits) + 1][(cell.x >> chunk_bits) + 1];
    }

    [[gnu::noinline]] static void swap_extras(Cells& source, Point from, Cells& target, Point to) {
        const Extras moved = source.extras(from);
        source.set_extras(from, target.extras(to));
        target.set_extras(to, moved);
    }

    [[gnu::always_inline]] void note_written(Chunk& chunk, Point cell) {
        flag(chunk, chunk.moved[cell.y], cell.x);
        mark_dirty(chunk, cell);
    }

    void mark_dirty(Chunk& chunk, Point cell) {
        flag(chunk, chunk.dirty[cell.y], cell.x);
        world_.grid.note_dirty(chunk);
    }

    /// Sets a bit in one of a chunk's masks. In a neighboring chunk the write is atomic, because the job on its
    /// far side may be flagging the same row.
    void flag(const Chunk& chunk, Mask& row, int x) const {
        if (&chunk == &home_)
            row |= bit(x);
        else
            std::atomic_ref(row).fetch_or(bit(x), std::memory_order_relaxed);
    }

    RuleAccess& world_;
    Chunk& home_;
    Outbox& outbox_;

    std::array<std::array<Chunk*, 3>, 3> chunks_{};
    Point at_;
};

}  // namespace scree
