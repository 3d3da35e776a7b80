#include "scree/world/body_state.hpp"

namespace scree {
namespace {

/// The position of a hinge on one of the two bodies that it joins.
Vec2 pivot_on(const BodyState& rigid, const Joint& hinge, int body_id) {
    return hinge.first.body == body_id ? rigid.position_of(hinge.first) : rigid.base_of(hinge);
}

/// The distance from a point to the farthest atom of a body, in cells.
float radius_about(const Body& body, Vec2 point) {
    const Vec2 hub = rotated(point - body.motion.position, -body.motion.angle) + to_vec(body.placement.pivot);
    float radius = 1;
    body.slots.bounds().for_each([&](Point local) {
        if (has_atom(body.slots[local])) radius = std::max(radius, length(to_vec(local) - hub));
    });
    return radius;
}

}  // namespace

Body* BodyState::player(PersonId person) {
    const auto found = std::ranges::find_if(
        bodies, [&](const Body& body) { return body.is_player && body.author.person == person; });
    return found == bodies.end() ? nullptr : &*found;
}

const Body* BodyState::player(PersonId person) const {
    const auto found = std::ranges::find_if(
        bodies, [&](const Body& body) { return body.is_player && body.author.person == person; });
    return found == bodies.end() ? nullptr : &*found;
}

Vec2 BodyState::position_of(const Anchor& anchor) const {
    const Body* body = find_body(anchor.body);
    if (body == nullptr) return center_of(anchor.cell);
    return body->position_of(anchor.cell);
}

Point BodyState::cell_of(const Anchor& anchor) const {
    const Body* body = find_body(anchor.body);
    return body != nullptr ? body->placement.to_world(anchor.cell) : anchor.cell;
}

float BodyState::angle_of(const Anchor& anchor) const {
    const Body* body = find_body(anchor.body);
    return body != nullptr ? body->motion.angle : 0;
}

float BodyState::progress_of(const Joint& joint) const {
    if (is_tether(joint.kind)) return joint.length;
    if (joint.kind == JointKind::Gear) return 0;
    if (joint.kind == JointKind::Piston) return dot(position_of(joint.first) - base_of(joint), axis_of(joint));
    return angle_of(joint.first) - angle_of(joint.second) - joint.angle;
}

const Joint* BodyState::axle_of(const Anchor& anchor) const {
    // Distances are measured in the body's bitmap, so that the choice does not change as the body moves.
    const auto rank = [&](const Joint& hinge) {
        const Vec2 pivot = hinge.first.body == anchor.body ? to_vec(hinge.first.cell)
                                                           : to_vec(hinge.second.cell) + hinge.pivot_on_second;
        return std::pair(hinge.second.on_body(), length(pivot - to_vec(anchor.cell)));
    };
    if (!anchor.on_body()) return nullptr;
    const Joint* axle = nullptr;
    for (const Joint& joint : joints)
        if (is_hinge(joint.kind) && (joint.first.body == anchor.body || joint.second.body == anchor.body) &&
            (axle == nullptr || rank(joint) < rank(*axle)))
            axle = &joint;
    return axle;
}

Vec2 BodyState::hub_of(const Anchor& anchor) const {
    const Joint* axle = axle_of(anchor);
    return axle != nullptr ? pivot_on(*this, *axle, anchor.body) : position_of(anchor);
}

float BodyState::ratio_of_radii(const Anchor& first, const Anchor& second) const {
    return std::clamp(radius_about(*find_body(first.body), hub_of(first)) /
                          radius_about(*find_body(second.body), hub_of(second)),
                      JointSettings::lowest_ratio, JointSettings::highest_ratio);
}

Anchor anchor_at(const Matter& matter, const BodyState& rigid, Point cell, int except) {
    for (const Body& body : rigid.bodies)
        if (body.id != except && body.covers(cell)) return {body.id, body.placement.to_local(cell)};
    const bool solid = matter.grid.bounds().contains(cell) && matter.is_terrain(cell);
    return {solid ? Anchor::terrain : Anchor::fixed_point, cell};
}

bool is_live(const Grid& grid, const BodyState& rigid, const OpenDoors& doors, const Anchor& anchor) {
    if (anchor.on_body()) {
        const Body* body = rigid.find_body(anchor.body);
        return body != nullptr && has_atom(body->slots.at(anchor.cell)) &&
               atom_of(grid, *body, anchor.cell).mode() == Mode::Live;
    }
    if (const PlacedAtom* door = find_door(doors, anchor.cell)) return door->atom.mode() == Mode::Live;
    return grid.bounds().contains(anchor.cell) && grid.get(anchor.cell).mode() == Mode::Live;
}

Point bore_of(const Matter& matter, const Body& body) {
    const Rect box = body.footprint;
    if (body.is_player || box.clipped_to(matter.grid.bounds()) != box) return here;
    // A side must touch the wall along a good part of its length, because a body that is wedged askew touches
    // only with its corners.
    const auto lies_against_wall = [&](Rect side, Point outward) {
        int cells = 0;
        side.for_each(
            [&](Point cell) { cells += body.covers(cell) && matter.is_barrier(cell + outward) ? 1 : 0; });
        return cells >= 3 && 6 * cells > side.width() * side.height();
    };
    if (lies_against_wall({box.left, box.top, box.left + 1, box.bottom}, {-1, 0}) &&
        lies_against_wall({box.right - 1, box.top, box.right, box.bottom}, {1, 0}))
        return below;
    if (lies_against_wall({box.left, box.top, box.right, box.top + 1}, above) &&
        lies_against_wall({box.left, box.bottom - 1, box.right, box.bottom}, below))
        return {1, 0};
    return here;
}

}  // namespace scree
