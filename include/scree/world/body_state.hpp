#pragma once

// All of a world's rigid bodies and joints, as plain data, and the questions that can be asked about them.

#include <algorithm>
#include <optional>
#include <vector>

#include "scree/world/body.hpp"
#include "scree/world/doors.hpp"
#include "scree/world/joint.hpp"
#include "scree/world/matter.hpp"
#include "scree/world/structures.hpp"

namespace scree {

inline constexpr std::size_t most_bodies = 2000;

/// Finds a body or a joint in a list that is sorted by id. Returns null if there is none.
template <class List>
auto* find_by_id(List& list, int id) {
    const auto found = std::ranges::lower_bound(list, id, {}, &List::value_type::id);
    return found != list.end() && found->id == id ? &*found : nullptr;
}

/// The state that the `bodies` module owns.
struct BodyState {
    std::vector<Body> bodies;   ///< sorted by id
    std::vector<Joint> joints;  ///< sorted by id
    /// The contacts as they were when the Box2D world was last dropped.
    std::vector<Contact> contacts;
    std::vector<Blow> blows;
    int last_id = 0;  ///< The highest id given to any body, joint or grip.
    StructureState structures;

    // Other phases add to these three lists, and the bodies use them up.
    std::vector<Impulse> impulses;  ///< The impulses from this tick's blasts and particles.
    /// The cells where blasts, fire, heat and reactions have lately destroyed terrain.
    std::vector<Point> cuts;
    std::vector<Point> footings;  ///< The cuts that removed grains on which terrain stood.

    Body* find_body(int id) { return find_by_id(bodies, id); }
    const Body* find_body(int id) const { return find_by_id(bodies, id); }
    Joint* find_joint(int id) { return find_by_id(joints, id); }
    const Joint* find_joint(int id) const { return find_by_id(joints, id); }
    /// The body of a person's player, or null.
    Body* player(PersonId person = 0);
    const Body* player(PersonId person = 0) const;

    /// The exact position of the middle of an anchor's cell.
    Vec2 position_of(const Anchor& anchor) const;
    /// The cell in which the grid shows an anchor.
    Point cell_of(const Anchor& anchor) const;
    /// The angle of an anchor's body, or 0 if the anchor is not on a body.
    float angle_of(const Anchor& anchor) const;

    /// The point at which a joint holds its second side. For a piston, this is where its stroke starts.
    Vec2 base_of(const Joint& joint) const {
        return position_of(joint.second) + rotated(joint.pivot_on_second, angle_of(joint.second));
    }
    /// The direction in which a piston slides.
    Vec2 axis_of(const Joint& joint) const { return rotated(joint.axis, angle_of(joint.second)); }
    /// How far a joint has turned, slid or paid out, in the units of its limits.
    float progress_of(const Joint& joint) const;

    /// The hinge that serves as the axle of an anchor's body, or null if the body has no hinge. A hinge that
    /// holds the body to the world comes before any other, and then the one that is nearest to the anchor.
    const Joint* axle_of(const Anchor& anchor) const;
    /// The point about which an anchor's body turns on its axle. With no axle, it is the anchor's position.
    Vec2 hub_of(const Anchor& anchor) const;
    /// The radius of the first anchor's body over that of the second's, within the range of a gear's ratio. A
    /// body's radius reaches from its hub to its farthest atom. Both anchors must be on bodies.
    float ratio_of_radii(const Anchor& first, const Anchor& second) const;
};

/// The atom at a place in a body's bitmap, whether that atom is in the grid or hidden.
inline Atom atom_of(const Grid& grid, const Body& body, Point local) {
    return body.slots[local] == Slot::InGrid ? grid.get(body.cells[local]) : body.atoms[local];
}

/// What a joint or a hand would hold at a cell. The body with the id `except` is ignored.
Anchor anchor_at(const Matter& matter, const BodyState& rigid, Point cell, int except = 0);

/// Whether the atom at an anchor is a conductor that a circuit is feeding.
bool is_live(const Grid& grid, const BodyState& rigid, const OpenDoors& doors, const Anchor& anchor);

/// The direction of the tube that a body fits as a piston does, or `here` if it is in no such tube.
Point bore_of(const Matter& matter, const Body& body);

}  // namespace scree
