#pragma once

#include <memory>
#include <span>
#include <vector>

#include "scree/base/workers.hpp"
#include "scree/world/world.hpp"

namespace scree {

class Ground;
class Physics;

/// An atom on its way into a new body.
struct PlacedAtom {
    Point cell;
    Atom atom;
};

struct BodyOptions {
    Vec2 velocity;   ///< cells a tick
    float spin = 0;  ///< radians a tick
    bool is_player = false;
};

/// Joins the body at `first` to the body, the terrain or the thin air at `second`. A rope may have its body at
/// either end.
struct Join {
    JointKind kind = JointKind::Pin;
    Point first;
    Point second;
    float speed = 0;   ///< a motor's, in radians a tick
    float length = 0;  ///< a rope's, if that is more than the distance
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
    Bodies(World& world, Workers& workers);
    ~Bodies();
    Bodies(const Bodies&) = delete;
    Bodies& operator=(const Bodies&) = delete;

    /// Notes what the cell rules have done to bodies, splits those that came apart, and frees cut terrain.
    void read_back();
    /// Brings the terrain's colliders up to date around the bodies that need them.
    void lay_ground();
    void step();
    /// Moves each body's atoms to where it now is, and whatever they meet out of the way.
    void rasterize();

    /// Box2D has state that cannot be saved. After this there is none: its world is built anew, from the plain
    /// one, when a body next needs it.
    void drop_physics();
    std::vector<Contact> contacts() const;

    /// Draws solid atoms over whatever is there. Each connected piece becomes a body; one that is too small
    /// crumbles to particles, and one beyond the limits stays as terrain.
    void add(std::span<const PlacedAtom> atoms, const BodyOptions& options);
    void join(Join join);
    void grab(Point cell);
    void clear();

    // For the grounding view.
    Raster<Footing> footing(Rect area) const;
    std::vector<Segment> colliders(Rect area) const;

private:
    World& world_;
    Workers& workers_;
    std::unique_ptr<Ground> ground_;
    std::unique_ptr<Physics> physics_;  ///< null until a body needs it
};

}  // namespace scree
