#include "bodies/physics/squeezing.hpp"

#include <algorithm>

#include "bodies/tuning.hpp"
#include "scree/base/disjoint_sets.hpp"

namespace scree {
namespace {

/// Returns, for each body, the greater of its mass and the loads on its motors and pistons, in atoms of water.
std::vector<float> own_loads(const BodyState& rigid) {
    std::vector<float> loads;
    loads.reserve(rigid.bodies.size());
    for (const Body& body : rigid.bodies) loads.push_back(body.is_frozen ? 0 : body.mass);
    for (const Joint& joint : rigid.joints) {
        if (!is_one_of(joint.kind, {JointKind::Motor, JointKind::Piston})) continue;
        float& load = loads[rigid.find_body(joint.first.body) - rigid.bodies.data()];
        load = std::max(load, std::min(joint.load, tuning::squeezing::heaviest_drive));
    }
    return loads;
}

/// Raises each body's load to the greatest in its island, which is the group that touches it or is jointed to
/// it.
void spread_over_islands(std::vector<float>& loads, const BodyState& rigid, const BoxBodies& boxes) {
    DisjointSets islands(loads.size());
    for (int index = 0; const auto& [id, box] : boxes) {
        const auto link = [&, own = box](const b2Body& other) {
            if (own->GetType() == b2_dynamicBody && other.GetType() == b2_dynamicBody)
                islands.unite(index,
                              static_cast<int>(rigid.find_body(units::id_of(other)) - rigid.bodies.data()));
        };
        for (const b2ContactEdge* edge = box->GetContactList(); edge != nullptr; edge = edge->next)
            if (edge->contact->IsTouching()) link(*edge->other);
        for (const b2JointEdge* edge = box->GetJointList(); edge != nullptr; edge = edge->next)
            link(*edge->other);
        ++index;
    }
    for (int index = 0; index < std::ssize(loads); ++index) {
        float& greatest = loads[islands.find(index)];
        greatest = std::max(greatest, loads[index]);
    }
    for (int index = 0; index < std::ssize(loads); ++index) loads[index] = loads[islands.find(index)];
}

}  // namespace

float squeezing_force(const b2Body& box, int substeps) {
    Vec2 net;
    float total = 0;
    for (const b2ContactEdge* edge = box.GetContactList(); edge != nullptr; edge = edge->next) {
        if (!edge->contact->IsTouching() || !edge->contact->IsEnabled()) continue;
        b2WorldManifold placed;
        edge->contact->GetWorldManifold(&placed);
        const float toward = edge->contact->GetFixtureA()->GetBody() == &box ? -1 : 1;
        const b2Manifold& manifold = *edge->contact->GetManifold();
        for (const b2ManifoldPoint& point : std::span(manifold.points, manifold.pointCount)) {
            total += point.normalImpulse;
            net = net + units::from_box(placed.normal, 1) * (toward * point.normalImpulse);
        }
    }
    return (total - length(net)) / 2 * static_cast<float>(substeps) * ticks_per_second / units::box_gravity;
}

MassScaling::MassScaling(const BodyState& rigid, const BoxBodies& boxes, int substeps) {
    using namespace tuning::squeezing;
    std::vector<float> loads = own_loads(rigid);
    const float greatest = loads.empty() ? 0 : std::ranges::max(loads);
    bool are_islands_known = false;
    for (std::size_t index = 0; index < loads.size(); ++index) {
        const Body& body = rigid.bodies[index];
        if (!body.awake) continue;
        b2Body& box = *boxes.at(body.id);
        const float least_load = least_scaling * load_ratio * box.GetMass();
        if (greatest <= least_load) continue;
        const float squeeze = squeezing_force(box, substeps);
        if (squeeze <= least_load) continue;
        if (!std::exchange(are_islands_known, true)) spread_over_islands(loads, rigid, boxes);
        if (loads[index] <= least_load) continue;

        const float scale = std::min(squeeze, loads[index]) / (load_ratio * box.GetMass());
        masses_.scale(box, scale);
        box.SetGravityScale(1 / scale);
    }
}

}  // namespace scree
