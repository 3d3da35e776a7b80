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
};

/// Joins the body at `first` to the body, the terrain or the thin air at `second`. A tether may have its body
/// at either end.
struct Join {
    JointKind kind = JointKind::Pin;
    Point first;
    Point second;
    JointSettings settings;
    float length = 0;    ///< a spring's at rest, or the least for a rope; at 0, the distance
    Vec2 axis{1, 0};     ///< a piston's
    float progress = 0;  ///< how far a hinge has turned already, or a piston has slid
    std::optional<Point> wire;
};

/// How a cell stands toward bodies; docs/bodies.md gives the rules.
enum class Footing : std::uint8_t { None, Loose, SemiGrounded, Grounded };

struct Segment {
    Vec2 from;
    Vec2 to;
};

/// The phases that advance one world's rigid bodies, and the ways to make and hold them.
class Bodies {
public:
    /// In cells. A near miss counts, since a thin or moving body is hard to hit.
    static constexpr int hand_reach = 3;

    Bodies(World& world, Workers& workers);
    ~Bodies();
    Bodies(const Bodies&) = delete;
    Bodies& operator=(const Bodies&) = delete;

    /// Notes what the cell rules have done to bodies, splits those that came apart, and frees cut terrain.
    void read_back();
    /// Brings the terrain's colliders up to date around the bodies that need them.
    void lay_ground();
    // These four are the bodies' side of the hand-over; see hand_over.hpp.
    void ask_for_loads();
    void step();
    /// Takes the atoms of each body that has moved out of the grid, and gives it its new placement.
    void lift_moved();
    /// Puts those atoms back, and moves whatever they meet out of the way.
    void put_down();

    /// Box2D has state that cannot be saved. After this there is none: its world is built anew, from the plain
    /// one, when a body next needs it.
    void drop_physics();
    bool has_physics() const { return physics_ != nullptr; }
    std::vector<Contact> contacts() const;

    /// Draws solid atoms over whatever is there. Each connected piece becomes a body; one that is too small
    /// crumbles to particles, and one beyond the limits stays as terrain.
    /// Returns why some or all of the atoms made no body, or nothing.
    std::string add(std::span<const PlacedAtom> atoms, const BodyOptions& options);
    void grab(Point cell);
    void clear();

    // joining.cpp. What names no joint or body does nothing.
    /// Returns why it made no joint, or nothing.
    std::string join(Join join);
    void adjust(int joint_id, JointSettings settings);
    void rewire(int joint_id, std::optional<Point> wire);
    void remount(int joint_id, Point cell);
    void unjoin(int joint_id);

    // pasting.cpp. A copy has all its atoms in its bitmap, and the slot `InGrid` for those that showed.
    /// Empties the cells in which the copies are about to show.
    void clear_cells_for(std::span<const Body> copies);
    /// Gives the copies and their joints new ids. Returns why some stayed as terrain, or nothing.
    std::string insert(std::vector<Body> copies, std::vector<Joint> joints);
    /// For an area whose cells have just been emptied: takes away the hidden atoms there too.
    void cut_away(Rect area);

    // arranging.cpp
    void arrange(int body_id, Vec2 center, float angle);
    void freeze(int body_id, bool is_frozen);
    void remove(int body_id);

    /// How hard a body is pressed from opposite sides, in multiples of its own weight.
    float squeeze_on(const Body& body) const;
    /// Drops from a body at once the atoms that it has lost in the grid. Returns whether any atom had changed.
    bool note_changes(Body& body);

    // For the grounding view.
    Raster<Footing> footing(Rect area) const;
    std::vector<Segment> colliders(Rect area) const;

private:
    /// Makes the present player an ordinary body, since another is about to be made.
    void dismiss_player();
    /// Splits these bodies into their pieces at once, without waiting for a tick.
    void reshape_now(std::span<const int> ids);

    BodyAccess world_;
    Workers& workers_;
    std::unique_ptr<Ground> ground_;
    std::unique_ptr<Physics> physics_;    ///< null until a body needs it
    std::unique_ptr<Exchange> exchange_;  ///< null unless bodies are lifted
};

}  // namespace scree
