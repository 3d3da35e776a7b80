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

/// Where a body's bitmap lies in the grid. It is turned by three shears, which unlike a true rotation give
/// each atom exactly one cell and leave no pinholes.
struct Placement {
    Point pivot;   ///< in the bitmap
    Point origin;  ///< the pivot's cell in the grid
    int quarter_turns = 0;
    float shear_x = 0;
    float shear_y = 0;
    float angle = 0;  ///< what these come to, in radians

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

/// In cells, ticks and radians; a positive angle is clockwise.
struct Motion {
    Vec2 position;  ///< of the middle of the pivot's cell
    float angle = 0;
    Vec2 velocity;  ///< of the center of mass
    float spin = 0;
};

/// What is at one place of a body's bitmap. Files store these numbers.
enum class Slot : std::uint8_t {
    Outside = 0,
    Pocket = 1,  ///< no atom, but the body is on two opposite sides: the inside of a cup or a ring
    InGrid = 2,  ///< its atom is in the grid, where the cell rules may change it
    Hidden = 3,  ///< its cell is taken, so its atom waits in the bitmap
    Open = 4,    ///< its atom is a door, and waits in the bitmap while that is open
};

constexpr bool waits_in_bitmap(Slot slot) {
    return slot == Slot::Hidden || slot == Slot::Open;
}
constexpr bool has_atom(Slot slot) {
    return slot == Slot::InGrid || waits_in_bitmap(slot);
}

/// Where a body has been for a while, and what the grid was doing to it.
struct SleepState {
    Vec2 position;
    float angle = 0;
    int ticks = 0;
    float lift = 0;  ///< in weights of an atom of water
    float push = 0;
    int grace_ticks = 0;  ///< for which, now that it sleeps, no change in those wakes it
    /// It has just fallen asleep while it hardly crept, so whatever the fluid does to it next counts as no
    /// change.
    bool is_lodged = false;
};

/// A rigid body: a bitmap of atoms. It gets a new id whenever its shape is worked out again.
struct Body {
    static constexpr int longest_side = 1024;
    static constexpr std::size_t fewest_atoms = 4;
    /// In cells. A change this close to a sleeping body may matter to it.
    static constexpr int sensing_distance = 3;

    int id = 0;
    Raster<Slot> slots;
    Raster<Atom> atoms;  ///< current only for those that wait here
    Placement placement;
    Motion motion;
    bool awake = true;
    bool is_player = false;
    bool is_frozen = false;   ///< it stays where it is, and so never wakes
    bool is_balloon = false;  ///< a good part of it is film, so that the air bears it
    bool roused = false;      ///< Box2D has yet to be told that it is awake
    bool damaged = false;     ///< it has lost atoms since its shape was worked out

    int atom_count = 0;
    int hidden_count = 0;  ///< with its open doors
    float mass = 0;        ///< in atoms of water
    float inertia = 0;     ///< about the center of mass
    Vec2 center;           ///< of mass, from the pivot, before turning
    float friction = 0;
    float bounce = 0;
    Point heart;     ///< the slot of the atom that is nearest to the center of mass
    Rect footprint;  ///< the box around its cells in the grid

    Raster<Slot>
        shadow;  ///< `slots` as they lie in that box; hidden atoms are as others, and open doors are pockets
    Raster<Point> cells;  ///< where each slot lies in the grid
    SleepState sleep;
    /// What contacts, joints and cargo have lately added to its motion in a tick. The flow expects as much
    /// again.
    Vec2 support;
    float support_spin = 0;
    std::optional<Motion> unsupported;  ///< within a tick: its motion before those

    void wake() {
        if (is_frozen) return;
        awake = true;
        roused = true;
        sleep.ticks = 0;
    }

    void apply_impulse(Vec2 point, Vec2 impulse, float twist = 0) {
        if (is_frozen) return;
        motion.velocity = motion.velocity + impulse * (1 / mass);
        motion.spin += (cross(point - center_in_world(), impulse) + twist) / inertia;
    }

    Vec2 center_in_world() const { return motion.position + rotated(center, motion.angle); }
    /// Where the middle of a slot truly is; the grid shows it rounded.
    Vec2 position_of(Point local) const {
        return motion.position + rotated(to_vec(local - placement.pivot), motion.angle);
    }
    Vec2 velocity_off_center(Vec2 arm) const { return motion.velocity + Vec2{-arm.y, arm.x} * motion.spin; }
    Vec2 velocity_at(Vec2 point) const { return velocity_off_center(point - center_in_world()); }
    /// No atom of it moves faster than this.
    float top_speed() const {
        return length(motion.velocity) + std::abs(motion.spin) * length(to_vec(slots.size())) / 2;
    }
    Slot slot_at(Point cell) const { return shadow.at(cell - footprint.corner()); }
    bool covers(Point cell) const { return has_atom(slot_at(cell)); }
    /// Takes a placement, and works out the footprint, the shadow and the cells for it.
    void place(const Placement& next);

    /// Moves its pose by whole cells. For a body that is not in a grid, such as a copy.
    void shift_by(Point offset) {
        placement.origin = placement.origin + offset;
        motion.position = motion.position + to_vec(offset);
    }

    /// Works out `atom_count` and `hidden_count`.
    void count_atoms();
    void find_heart();
    /// Which slots have atoms.
    Bitmap shape() const;
    /// The same, less its open doors.
    Bitmap solid_shape() const;
};

/// A cell of a body or of the grid: one end of a joint, or what a hand holds.
struct Anchor {
    static constexpr int terrain = 0;
    static constexpr int thin_air = -1;

    int body = thin_air;  ///< an id, or one of the above
    Point cell;           ///< in the body's bitmap, or else in the grid

    bool on_body() const { return body > 0; }
};

/// A collision that may break what it struck, which the next tick works out.
struct Blow {
    std::array<Anchor, 2> sides;
    Vec2 way;                       ///< from the first into the second
    std::array<float, 2> speeds{};  ///< of each along that, just before
    float mass = 0;                 ///< that the two have toward each other there

    float speed() const { return speeds[0] - speeds[1]; }
};

/// A point at which two bodies touch, or a body and the terrain, with the impulses that Box2D found there.
struct Contact {
    std::array<int, 2> bodies{};  ///< ids in order; the terrain's is 0
    Vec2 point;
    float normal_impulse = 0;
    float tangent_impulse = 0;
};

struct Grip {
    int id = 0;
    Anchor anchor;
    Vec2 target;
};

/// Momentum, in atoms of water times cells a tick, that the grid has given to whatever body is at a cell.
struct Impulse {
    Point cell;
    Vec2 momentum;
};

}  // namespace scree
