#include "bodies/physics/pistons.hpp"

namespace scree {
namespace {

bool is_mounted(const BodyState& rigid, const Body& body) {
    return std::ranges::any_of(rigid.joints, [&](const Joint& joint) {
        return joint.first.body == body.id && !is_tether(joint.kind) && !joint.second.on_body();
    });
}

/// Whether a piston's tube is free of terrain and grains for as far as the piston can move in a tick.
bool has_clear_way(const Matter& matter, const Body& body, Point bore) {
    const Bands& bands = matter.materials->bands();
    const Point reach = bore * (2 + static_cast<int>(2 * length(body.motion.velocity)));
    const Rect swept = Rect::sized(body.footprint.corner() - reach, body.footprint.size() + reach * 2);
    bool is_clear = swept.clipped_to(matter.grid.bounds()) == swept;
    swept.for_each([&](Point cell) {
        is_clear = is_clear && (matter.grid.is_owned(cell) || bands.is_airy(matter.grid.material(cell)) ||
                                bands.is_liquid(matter.grid.material(cell)));
    });
    return is_clear;
}

/// Defines a prismatic joint that holds a body on the line where the grid shows it.
b2PrismaticJointDef guide_for(const Body& body, Point bore, b2Body& box, b2Body& terrain) {
    constexpr float quarter_turn = std::numbers::pi_v<float> / 2;
    constexpr float widest_tilt = 0.05F;
    const float upright = quarter_turn * std::round(body.motion.angle / quarter_turn);
    b2PrismaticJointDef guide;
    guide.bodyA = &terrain;
    guide.bodyB = &box;
    guide.collideConnected = true;
    guide.localAnchorA = units::to_box(center_of(body.placement.origin));
    guide.localAxisA = units::to_box(to_vec(bore), 1);
    guide.referenceAngle = std::abs(body.motion.angle - upright) < widest_tilt ? upright : body.motion.angle;
    return guide;
}

}  // namespace

PistonGuides::PistonGuides(const BodyAccess& world, b2World& box_world, const std::map<int, b2Body*>& boxes,
                           b2Body& terrain)
    : box_world_(box_world) {
    for (std::size_t index = 0; index < world.rigid.bodies.size(); ++index) {
        const Body& body = world.rigid.bodies[index];
        const Point bore = world.hand_over.couplings[index].bore;
        if (bore == here || is_mounted(world.rigid, body)) continue;
        const b2PrismaticJointDef definition = guide_for(body, bore, *boxes.at(body.id), terrain);
        guides_[body.id] = {box_world.CreateJoint(&definition), bore, has_clear_way(world.matter, body, bore)};
    }
}

PistonGuides::~PistonGuides() {
    for (const auto& [id, guide] : guides_) {
        // Box2D wakes a body that loses a joint, so one that was asleep is put back to sleep.
        b2Body& box = *guide.joint->GetBodyB();
        const bool was_awake = box.IsAwake();
        box_world_.DestroyJoint(guide.joint);
        if (!was_awake) box.SetAwake(false);
    }
}

bool PistonGuides::replaces(int body_id, const b2Contact& contact) const {
    constexpr float most_along = 0.5F;
    const auto guide = guides_.find(body_id);
    if (guide == guides_.end()) return false;
    b2WorldManifold manifold;
    contact.GetWorldManifold(&manifold);
    return guide->second.has_clear_way ||
           std::abs(dot(units::from_box(manifold.normal, 1), to_vec(guide->second.bore))) < most_along;
}

}  // namespace scree
