#pragma once

#include <cstdint>
#include <memory>
#include <tuple>
#include <vector>

#include "scree/base/random.hpp"
#include "scree/world/air.hpp"
#include "scree/world/body.hpp"
#include "scree/world/challenge.hpp"
#include "scree/world/event.hpp"
#include "scree/world/grid.hpp"
#include "scree/world/hand_over.hpp"
#include "scree/world/joint.hpp"
#include "scree/world/liquid.hpp"
#include "scree/world/material_table.hpp"
#include "scree/world/player.hpp"
#include "scree/world/translation.hpp"

namespace scree {

/// An atom that has left the grid.
struct Particle {
    Atom atom;
    Vec2 position;
    Vec2 velocity;   ///< cells a tick
    int waited = 0;  ///< ticks for which it has found no space to land
};

struct Blast {
    Point center;
    int strength = 0;
};

/// How chunks are shared among threads. Each gives its own result, the same on any number of them.
enum class Schedule : std::uint8_t { Checkerboard, Margolus };
inline constexpr std::array<std::string_view, 2> schedule_names{"checkerboard", "margolus"};

/// Those of one chunk are together.
constexpr auto door_order(const PlacedAtom& door) {
    return std::tuple(chunk_of(door.cell).x, chunk_of(door.cell).y, door.cell.y, door.cell.x);
}

/// All of a world but its grid and its materials: the part that is plainly copied.
struct WorldState {
    std::uint64_t seed = 1;
    std::int64_t tick = 0;
    Schedule schedule = Schedule::Checkerboard;

    std::vector<Particle> particles;
    LiquidState liquid;
    std::vector<Blast> blasts;  ///< waiting to go off
    Air air;
    std::vector<PlacedAtom> open_doors;  ///< out of the grid, so that all passes; sorted by `door_order`

    std::vector<Body> bodies;       ///< sorted by id
    std::vector<Joint> joints;      ///< sorted by id
    std::vector<Contact> contacts;  ///< as they were when the Box2D world was last dropped
    std::optional<Grip> grip;
    std::vector<Blow> blows;
    Steering steering;
    std::optional<Vitals> vitals;
    int last_id = 0;
    Challenge challenge;
    std::vector<Impulse> impulses;  ///< from this tick's blasts and particles
    std::vector<Point> cuts;        ///< where blasts, fire, heat and reactions have lately destroyed terrain
    std::vector<Point> footings;    ///< cuts that were grains, on which terrain stood
};

/// The whole simulated state.
struct World : WorldState {
    /// At this many, atoms that would have been flung stay in the grid.
    static constexpr std::size_t most_particles = 200'000;
    static constexpr std::size_t most_bodies = 2000;

    World(std::shared_ptr<const MaterialTable> table, Grid cells, WorldState state = {})
        : WorldState(std::move(state)), materials(std::move(table)), grid(std::move(cells)) {}

    std::shared_ptr<const MaterialTable> materials;
    Grid grid;
    /// What happened in the last tick. It is no part of the state, and nothing in the engine reads it.
    std::vector<Event> events;

    HandOver hand_over;

    Body* find_body(int id);
    const Body* find_body(int id) const;
    const Body* player() const;
    bool is_living_player(const Body& body) const { return body.is_player && (!vitals || vitals->is_alive()); }
    Vec2 position_of(const Anchor& anchor) const;
    /// Wherever it is kept.
    Atom atom_of(const Body& body, Point local) const {
        return body.slots[local] == Slot::InGrid ? grid.get(body.cells[local]) : body.atoms[local];
    }
    /// Null if no door is open there.
    const PlacedAtom* open_door_at(Point cell) const;
    bool is_live(const Anchor& anchor) const;
    /// Of a cell, for a joint or a hand to hold. It passes over the body with the id `except`.
    Anchor anchor_at(Point cell, int except = 0) const;
    /// The cell in which the grid shows it.
    Point cell_of(const Anchor& anchor) const;
    /// That of its body; 0 if it has none.
    float angle_of(const Anchor& anchor) const;

    Joint* find_joint(int id);
    const Joint* find_joint(int id) const;
    /// Where it holds on its second side: for a piston, where that starts.
    Vec2 base_of(const Joint& joint) const {
        return position_of(joint.second) + rotated(joint.pivot_on_second, angle_of(joint.second));
    }
    Vec2 axis_of(const Joint& joint) const { return rotated(joint.axis, angle_of(joint.second)); }
    /// How far it has turned, slid or paid out, as its limits count.
    float progress_of(const Joint& joint) const;
    /// Whether it is awake, or something is changing near it.
    bool needs_attention(const Body& body) const;
    /// Along the tube that a body fits as a piston does; `here` if it is in none.
    Point bore_of(const Body& body) const;

    /// Whether a selected area takes in a cell. An area at the world's edge takes in what overhangs that edge.
    bool reaches_into(Point cell, Rect area) const { return area.contains(grid.bounds().clamp(cell)); }

    Random random() const { return Random::for_tick(seed, tick); }
    /// A solid that is no body's.
    bool is_terrain(Point cell) const {
        return materials->bands().solids.contains(grid.material(cell)) && !grid.is_owned(cell);
    }
    /// Whether it is on a bed of them that is deep enough to hold terrain up.
    bool stands_on_grains(Point cell) const;
    bool is_rubble(Point cell) const { return is_terrain(cell) && grid.get(cell).heading == landed_as_rubble; }
    /// Terrain, or anything else that neither gives way nor is a body's.
    bool is_barrier(Point cell) const {
        return materials->bands().is_fixed(grid.material(cell)) && !grid.is_owned(cell);
    }

    std::size_t space_for_particles() const {
        return most_particles - std::min(particles.size(), most_particles);
    }
    bool has_space_for_particles() const { return space_for_particles() > 0; }

    /// The caller has made sure of the space.
    void launch(const Particle& particle) {
        assert(has_space_for_particles() && particle.atom.material != empty_id);
        particles.push_back(particle);
    }

    /// Chunks in which something has changed or may change.
    std::size_t awake_chunks() const { return std::max(grid.dirty_chunks().size(), air.wind.size()); }
    bool at_rest() const;

    /// Renumbers every atom. Each material that the world holds must be in the new table.
    void adopt(std::shared_ptr<const MaterialTable> table, const Renaming& renaming);
};

}  // namespace scree
