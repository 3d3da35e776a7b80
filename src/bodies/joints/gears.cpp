#include "bodies/joints/gears.hpp"

#include "bodies/physics/units.hpp"

namespace scree {
namespace {

/// Box2D has no way to move a joint's anchors, which are protected members. This struct derives from the joint
/// to reach them.
struct StrandAnchors : b2DistanceJoint {
    static void move(b2DistanceJoint& strand, b2Vec2 on_first, b2Vec2 on_second) {
        strand.*& StrandAnchors::m_localAnchorB = strand.GetBodyB()->GetLocalPoint(on_first);
        strand.*& StrandAnchors::m_localAnchorA = strand.GetBodyA()->GetLocalPoint(on_second);
    }
};

}  // namespace

GearConstraint::GearConstraint(b2Joint& box_joint, const BodyState& rigid, const Joint& gear, bool is_engaged)
    : strand_(&dynamic_cast<b2DistanceJoint&>(box_joint)),
      first_hub_(box_joint.GetBodyB()->GetLocalPoint(units::to_box(rigid.hub_of(gear.first)))),
      second_hub_(box_joint.GetBodyA()->GetLocalPoint(units::to_box(rigid.hub_of(gear.second)))),
      ratio_(gear.settings.ratio),
      is_engaged_(is_engaged) {
    // A spring whose damping dwarfs its stiffness holds its ends at one velocity, and has no length to return
    // to. Box2D ignores a spring with no stiffness at all.
    constexpr float rigid_damping = 1e20F;
    strand_->SetStiffness(is_engaged ? 1 : 0);
    strand_->SetDamping(rigid_damping);
}

void GearConstraint::align() const {
    // The ratio fixes only the proportion of the radii. Large ones make the solver converge fastest, so
    // together they span this share of the distance between the hubs.
    constexpr float span = 0.9F;
    const b2Vec2 first = strand_->GetBodyB()->GetWorldPoint(first_hub_);
    const b2Vec2 second = strand_->GetBodyA()->GetWorldPoint(second_hub_);
    const float share = is_engaged_ ? span / (1 + std::abs(ratio_)) : 0;
    const float cosine = share * (ratio_ - 1);
    // This is r2 m. Both factors are in proportion to the distance, so no division is needed.
    const b2Vec2 way = second - first;
    const b2Vec2 arm = share * (cosine * way + std::sqrt(1 - cosine * cosine) * way.Skew());
    StrandAnchors::move(*strand_, first + ratio_ * arm, second + arm);
}

}  // namespace scree
