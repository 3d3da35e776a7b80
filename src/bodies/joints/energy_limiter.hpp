#pragma once

#include <span>

#include "bodies/joints/joints.hpp"
#include "scree/base/disjoint_sets.hpp"

namespace scree {

/// The force and the torque that act on a Box2D body throughout a tick, apart from gravity.
struct AppliedLoad {
    b2Vec2 force{0, 0};
    float torque = 0;
};

/// The energy balance that keeps joints from doing work, during one tick.
///
/// Box2D's iterations leave a loaded joint slightly strained, and its position solver then moves the bodies
/// back without changing their velocities. That lifts them for nothing. A rotor of welded planks sags and is
/// lifted all the way round, and would run on that energy. So each substep is charged for what it creates.
///
/// An island is a group of bodies that touch or are jointed. For a substep of length h, with the applied forces
/// f, the velocities v and the displacements Δx, the energy that an island creates is
///
///     gain = Δ(kinetic) + Δ(springs) - f · Δx + (h / 2) f · Δv + (friction of hinges, and damping)
///
/// The fourth term makes the gain vanish for the semi-implicit Euler method in smooth motion, such as a fall or
/// a swing. The gains add up to a debt, which is repaid from the kinetic energy within about half a second, by
/// scaling the velocities. A loss is a credit, which is forgotten at the same rate. So the gains and losses of
/// a jolt cancel, and a steady gain is taken back in full.
///
/// An island is left alone if it has no joint, or if a drive, the mouse or a moving surface works on it.
class EnergyLimiter {
public:
    /// `loads` is in the order of the world's bodies.
    EnergyLimiter(const BodyAccess& world, b2World& box_world, const BoxBodies& boxes, const Joints& joints,
                  std::span<const AppliedLoad> loads, int substeps);

    void begin_substep();
    void end_substep();

private:
    /// A body, with its state at the start of the substep.
    struct Member {
        b2Body* box = nullptr;
        AppliedLoad load;  ///< This includes gravity.
        b2Vec2 center{0, 0};
        float angle = 0;
        b2Vec2 velocity{0, 0};
        float spin = 0;
    };
    /// A joint of which at least one side can move.
    struct Coupling {
        Joint* joint = nullptr;
        b2Joint* box_joint = nullptr;
        int member = 0;
        bool is_driven = false;
        double spring_energy = 0;  ///< at the start of the substep
    };
    /// The sums over one island, in Box2D's units.
    struct Island {
        int joints = 0;
        bool is_powered = false;
        /// Whether it touches or is jointed to something fixed, which can take up momentum.
        bool is_anchored = false;
        double debt = 0;
        double shares = 0;  ///< The sum of `share_of` over its joints.
        double kinetic = 0;
        float mass = 0;
        b2Vec2 momentum{0, 0};
        /// The result: each velocity's difference from `drift` is multiplied by `scale`.
        b2Vec2 drift{0, 0};
        float scale = 1;
    };

    /// Returns the index of a body's member, or nothing for a static body.
    std::optional<int> member_of(const b2Body& box) const;
    DisjointSets find_islands(std::vector<Island>& islands) const;
    double spring_energy_of(const Coupling& coupling) const;
    double gain_of(const Member& member) const;
    double share_of(const Coupling& coupling) const;
    void settle(Island& island) const;

    const BodyState& rigid_;
    b2World& box_world_;
    float seconds_;  ///< The length of a substep.
    std::vector<Member> members_;
    std::vector<Coupling> couplings_;
};

}  // namespace scree
