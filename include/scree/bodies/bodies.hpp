#pragma once

// The interface to the rigid bodies: the phases that move them, and the commands that make and change them.

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "scree/base/workers.hpp"
#include "scree/bodies/access.hpp"
#include "scree/world/world.hpp"

namespace scree {

class Exchange;
class Ground;
class Physics;

struct BodyOptions {
    Vec2 velocity;   ///< cells a tick
    float spin = 0;  ///< radians a tick
    bool is_player = false;
    bool is_frozen = false;
    /// Whether the bodies under the new one keep their atoms, as a chassis does under a wheel.
    bool overlaps = false;
    Author author;  ///< This is not stored with a draw, but set when that is applied.
};

/// A request for a joint between the body at the cell `first` and whatever is at the cell `second`: a body,
/// terrain or a fixed point in the air. A rope or a spring may have its body at either end, and
/// a gear needs a hinged body at each.
struct Join {
    JointKind kind = JointKind::Pin;
    Point first;
    Point second;
    JointSettings settings;
    /// A spring's rest length, or a rope's least length, in cells. 0 means the distance between the ends.
    float length = 0;
    Vec2 axis{1, 0};  ///< The direction in which a piston slides.
    /// How far a hinge has already turned (radians), or a piston has slid (cells).
    float progress = 0;
    std::optional<Point> wire;
};

/// Whether the atom in a cell can hold a body up. docs/bodies.md gives the rules.
enum class Footing : std::uint8_t { None, Loose, SemiGrounded, Grounded };

struct Segment {
    Vec2 from;
    Vec2 to;
};

/// The rigid body system of one world: the phases of the tick that advance bodies, and the commands that edit
/// them.
class Bodies {
public:
    /// How far from a body a grab may miss and still take it, in cells. A thin or moving body is hard to hit.
    static constexpr int hand_reach = 3;

    Bodies(World& world, Workers& workers);
    ~Bodies();
    Bodies(const Bodies&) = delete;
    Bodies& operator=(const Bodies&) = delete;

    /// Notes what the cell rules have done to bodies, splits those that came apart, and frees cut terrain.
    void read_back();
    /// Brings the terrain's colliders up to date around the bodies that need them.
    void lay_ground();
    // The next four functions are the bodies' side of the coupling with fluids. hand_over.hpp gives their
    // order.
    void ask_for_loads();
    void step();
    /// Takes the atoms of each body that has moved out of the grid, and gives it its new placement.
    void lift_moved();
    /// Writes the lifted atoms back into the grid, and moves whatever they meet out of the way.
    void put_down();
    /// Solves the stress of some of the terrain and the bodies that need it, and cracks what is overloaded.
    void check_stresses(std::span<Chunk* const> awake);

    /// Destroys the Box2D world, whose internal state cannot be saved. It is rebuilt from `BodyState` when a
    /// body next needs it.
    void drop_physics();
    bool has_physics() const { return physics_ != nullptr; }
    std::vector<Contact> contacts() const;

    /// Draws solid atoms over whatever is there, and makes a body of each connected piece. A piece that is too
    /// small crumbles to particles, and one beyond the limits stays as terrain. Returns a message that says why
    /// some or all of the atoms made no body, or an empty string.
    std::string add(std::span<const PlacedAtom> atoms, const BodyOptions& options);
    void grab(PersonId person, Point cell);
    /// Makes a person's player an ordinary body.
    void dismiss_player(PersonId person);
    void clear();

    // The joint commands are in joining.cpp. A command with an unknown joint or body id does nothing.

    /// Makes a joint. Returns a message that says why it could not, or an empty string.
    std::string join(Join join);
    void adjust(int joint_id, JointSettings settings);
    void rewire(int joint_id, std::optional<Point> wire);
    void remount(int joint_id, Point cell);
    void unjoin(int joint_id);

    // The clipboard commands are in pasting.cpp. A copied body has all its atoms in its bitmap, and the slot
    // `InGrid` marks those that were visible in the grid.

    /// Empties the cells in which the copies are about to appear.
    void clear_cells_for(std::span<const Body> copies);
    /// Adds copied bodies and their joints under new ids. Returns a message that says why some stayed as
    /// terrain, or an empty string.
    std::string insert(std::vector<Body> copies, std::vector<Joint> joints);
    /// Removes the bodies' hidden atoms from an area whose grid cells have just been emptied.
    void cut_away(Rect area);

    // The commands for a selected body are in arranging.cpp.
    void arrange(int body_id, Vec2 center, float angle);
    void freeze(int body_id, bool is_frozen);
    void remove(int body_id);

    /// How hard a body is pressed from opposite sides, in multiples of its own weight.
    float squeeze_on(const Body& body) const;
    /// Drops from a body at once the atoms that it has lost in the grid. Returns whether any atom had changed.
    bool note_changes(Body& body);
    /// Does the same for the bodies in an area that has been drawn on, so that the changes do not count as
    /// damage.
    void note_drawing(Rect area);

    // These two functions supply the debug view of grounding.
    Raster<Footing> footing(Rect area) const;
    std::vector<Segment> colliders(Rect area) const;

private:
    void list_point_loads();
    /// Splits these bodies into their pieces at once, without waiting for a tick.
    void reshape_now(std::span<const int> ids);

    BodyAccess world_;
    Workers& workers_;
    std::unique_ptr<Ground> ground_;
    std::unique_ptr<Physics> physics_;    ///< null until a body needs it
    std::unique_ptr<Exchange> exchange_;  ///< null unless bodies are lifted
};

}  // namespace scree
