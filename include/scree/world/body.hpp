#pragma once

// The state of a rigid body, as plain data with nothing of Box2D in it.

#include <numbers>
#include <string_view>
#include <vector>

#include <optional>
#include "scree/base/raster.hpp"
#include "scree/world/atom.hpp"

namespace scree {

inline constexpr float ticks_per_second = 60;
inline constexpr float radians_per_degree = std::numbers::pi_v<float> / 180;

/// The mapping from a body's bitmap to the grid. The rotation is some quarter turns followed by three shears
/// (Paeth's method). Unlike a rounded true rotation, this gives each atom exactly one cell and leaves no
/// pinholes.
struct Placement {
    Point pivot;   ///< The bitmap cell about which the body is rotated.
    Point origin;  ///< the pivot's cell in the grid
    int quarter_turns = 0;
    float shear_x = 0;
    float shear_y = 0;
    float angle = 0;  ///< The total rotation of the turns and shears, in radians.

    constexpr Point to_world(Point local) const {
        Point p = turned(local - pivot, quarter_turns);
        p.x += sheared(shear_x, p.y);
        p.y += sheared(shear_y, p.x);
        p.x += sheared(shear_x, p.y);
        return p + origin;
    }

    constexpr Point to_local(Point cell) const {
        Point p = cell - origin;
        p.x -= sheared(shear_x, p.y);
        p.y -= sheared(shear_y, p.x);
        p.x -= sheared(shear_x, p.y);
        return turned(p, -quarter_turns) + pivot;
    }

    friend constexpr bool operator==(const Placement&, const Placement&) = default;

private:
    static constexpr int sheared(float shear, int distance) {
        return floor_to_int(shear * static_cast<float>(distance) + 0.5F);
    }

    static constexpr Point turned(Point p, int quarters) {
        if ((quarters & 1) != 0) p = {-p.y, p.x};
        return (quarters & 2) != 0 ? here - p : p;
    }
};

/// A body's pose and velocity, in cells, ticks and radians. A positive angle is clockwise.
struct Motion {
    Vec2 position;  ///< of the middle of the pivot's cell
    float angle = 0;
    Vec2 velocity;  ///< of the center of mass
    float spin = 0;
};

/// What is at one place of a body's bitmap. Files store these numbers.
enum class Slot : std::uint8_t {
    Outside = 0,
    Pocket = 1,  ///< No atom, but the body lies on two opposite sides, as inside a cup or a ring.
    InGrid = 2,  ///< The atom is in the grid, where the cell rules may change it.
    Hidden = 3,  ///< The atom's grid cell is taken, so the atom waits in the bitmap.
    Open = 4,    ///< The atom is an open door, and waits in the bitmap until it closes.
};

constexpr bool waits_in_bitmap(Slot slot) {
    return slot == Slot::Hidden || slot == Slot::Open;
}
constexpr bool has_atom(Slot slot) {
    return slot == Slot::InGrid || waits_in_bitmap(slot);
}

/// The state that decides when a body sleeps and wakes: the pose that it has stayed near, for how many ticks,
/// and the recent loads from the grid.
struct SleepState {
    Vec2 position;
    float angle = 0;
    int ticks = 0;
    /// The smoothed upward load, in weights of an atom of water. `push` is the sideways load.
    float lift = 0;
    float push = 0;
    /// The ticks after falling asleep during which a change of load does not wake the body.
    int grace_ticks = 0;
    /// Whether the body has just fallen asleep while barely creeping through a fluid. The next load that is
    /// measured then becomes the reference, and does not count as a change.
    bool is_lodged = false;
};

/// What decides whether a body's stress is checked, and when.
struct BodyStress {
    /// Whether the body has been damaged, or is a piece of something that was. Unless the world is strict, no
    /// other body is checked.
    bool is_harmed = false;
    /// The utilization that the body bears without cracking. It is 0 until the first check after the damage.
    float allowance = 0;
    /// This grows in each tick with the loads on the body. The most urgent bodies are checked first.
    float urgency = 0;
};

using PersonId = std::uint8_t;
/// A room has a host and up to 16 guests.
inline constexpr std::size_t most_people = 17;

/// Who made a body, and in which of their actions. Outside a room both are 0.
struct Author {
    static constexpr int largest_action = 1'000'000'000;

    PersonId person = 0;
    int action = 0;

    friend bool operator==(Author, Author) = default;
};

/// A rigid body: a bitmap of atoms. It gets a new id whenever its shape is worked out again.
struct Body {
    static constexpr int longest_side = 1024;
    static constexpr std::size_t fewest_atoms = 4;
    /// The distance, in cells, within which a change in the grid may affect a sleeping body.
    static constexpr int sensing_distance = 3;

    int id = 0;
    Raster<Slot> slots;
    /// The atoms by slot. An entry is up to date only while its atom is out of the grid.
    Raster<Atom> atoms;
    Placement placement;
    Motion motion;
    bool awake = true;
    Author author;
    bool is_player = false;  ///< Whether it is the figure that its author steers.
    bool is_frozen = false;  ///< A frozen body is static, and never wakes.
    /// Whether enough of its atoms are very light film for the air to carry the body.
    bool is_balloon = false;
    bool is_wake_pending = false;  ///< Whether the body has been woken, and Box2D has not yet been told.
    /// Whether the body has lost or changed atoms since its shape was computed.
    bool damaged = false;

    int atom_count = 0;
    int hidden_count = 0;  ///< The number of atoms that wait in the bitmap, including open doors.
    float mass = 0;        ///< in atoms of water
    float inertia = 0;     ///< The moment of inertia about the center of mass.
    Vec2 center;           ///< The center of mass, relative to the pivot, in the bitmap's frame.
    float friction = 0;
    float bounce = 0;
    Point central_slot;  ///< The slot of the atom that is nearest to the center of mass.
    Rect footprint;      ///< The bounding box of the body's cells in the grid.

    /// `slots` as placed in the grid, indexed from the corner of `footprint`. Hidden atoms count like any
    /// others, and open doors count as pockets.
    Raster<Slot> placed_slots;
    Raster<Point> cells;  ///< The grid cell of each slot.
    SleepState sleep;
    BodyStress stress;
    /// The velocity that contacts, joints and cargo have lately added in one tick. The liquid solver assumes
    /// that they will add as much again.
    Vec2 support;
    float support_spin = 0;
    /// The motion before contacts, joints and cargo act. It is set only within a tick.
    std::optional<Motion> unsupported;

    void wake() {
        if (is_frozen) return;
        awake = true;
        is_wake_pending = true;
        sleep.ticks = 0;
    }

    /// Applies an impulse at the center of mass, and an angular one.
    void apply_impulse(Vec2 impulse, float twist) {
        if (is_frozen) return;
        motion.velocity = motion.velocity + impulse * (1 / mass);
        motion.spin += twist / inertia;
    }
    void apply_impulse(Vec2 point, Vec2 impulse, float twist = 0) {
        apply_impulse(impulse, cross(point - center_in_world(), impulse) + twist);
    }
    /// Returns the impulse that an atom gives the body in an inelastic collision at `point`. The two end with
    /// one speed along the atom's path, so a heavy drop cannot fling a light body faster than it flies itself.
    ///
    ///     J = closing speed / (1 / m_atom + 1 / m + (r × n)² / I)
    Vec2 impulse_of_atom(Vec2 point, float atom_mass, Vec2 velocity) const {
        const float speed = length(velocity);
        if (speed == 0) return {};
        const Vec2 way = velocity * (1 / speed);
        const float arm = cross(point - center_in_world(), way);
        const float closing = std::max(0.0F, speed - dot(velocity_at(point), way));
        return way * (closing / (1 / atom_mass + 1 / mass + arm * arm / inertia));
    }

    Vec2 center_in_world() const { return motion.position + rotated(center, motion.angle); }
    /// The exact world position of a slot's middle. The grid shows it rounded to a cell.
    Vec2 position_of(Point local) const {
        return motion.position + rotated(to_vec(local - placement.pivot), motion.angle);
    }
    Vec2 velocity_off_center(Vec2 arm) const { return motion.velocity + Vec2{-arm.y, arm.x} * motion.spin; }
    Vec2 velocity_at(Vec2 point) const { return velocity_off_center(point - center_in_world()); }
    /// An upper bound on the speed of any of the body's atoms, in cells a tick.
    float top_speed() const {
        return length(motion.velocity) + std::abs(motion.spin) * length(to_vec(slots.size())) / 2;
    }
    Slot slot_at(Point cell) const { return placed_slots.at(cell - footprint.corner()); }
    bool covers(Point cell) const { return has_atom(slot_at(cell)); }
    /// Sets the placement, and recomputes `footprint`, `placed_slots` and `cells`.
    void place(const Placement& next);

    /// Moves the pose by whole cells. Use it only on a body that is not in a grid, such as a copy.
    void shift_by(Point offset) {
        placement.origin = placement.origin + offset;
        motion.position = motion.position + to_vec(offset);
    }

    /// Works out `atom_count` and `hidden_count`.
    void count_atoms();
    void find_central_slot();
    /// Returns a bitmap of the slots that have atoms.
    Bitmap shape() const;
    /// Returns `shape()` without the open doors.
    Bitmap solid_shape() const;
};

/// A cell of a body or of the grid: one end of a joint, or what a hand holds.
struct Anchor {
    static constexpr int terrain = 0;
    static constexpr int fixed_point = -1;

    int body = fixed_point;  ///< A body's id, or `terrain`, or `fixed_point` for a fixed point in space.
    Point cell;              ///< A cell of the body's bitmap, or of the grid if the anchor is not on a body.

    bool on_body() const { return body > 0; }
};

/// A collision that is fast enough to break one of its sides. It waits in a list until a tick works out the
/// damage.
struct Blow {
    std::array<Anchor, 2> sides;
    Vec2 way;  ///< The contact normal, from the first side into the second.
    /// Each side's speed along the normal just before the collision, in cells a tick.
    std::array<float, 2> speeds{};
    float mass = 0;  ///< The effective mass at the contact, along the normal.

    float speed() const { return speeds[0] - speeds[1]; }
};

/// A point at which two bodies touch, or a body and the terrain, with the impulses that Box2D found there.
struct Contact {
    std::array<int, 2> bodies{};  ///< The two ids in rising order. The terrain's id is 0.
    Vec2 point;
    float normal_impulse = 0;
    float tangent_impulse = 0;
    Vec2 force;  ///< on the second body, in weights of an atom of water
};

/// The mouse's hold on a body, which pulls `anchor` toward `target`.
struct Grip {
    int id = 0;
    Anchor anchor;
    Vec2 target;
};

/// Momentum, in atoms of water times cells a tick, that the grid has given to whatever body is at a cell.
struct Impulse {
    Point cell;
    Vec2 momentum;
    /// The mass of the atom that carries the momentum, or 0 for a blast. An atom gives up only a part of it.
    float mass = 0;
};

}  // namespace scree
