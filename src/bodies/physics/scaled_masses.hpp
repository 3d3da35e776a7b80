#pragma once

#include <vector>

#include "bodies/physics/units.hpp"

namespace scree {

/// Makes Box2D's bodies heavier for as long as it lives. It then gives each back its mass and its gravity
/// scale.
class ScaledMasses {
public:
    ScaledMasses() = default;
    ScaledMasses(const ScaledMasses&) = delete;
    ScaledMasses& operator=(const ScaledMasses&) = delete;
    ~ScaledMasses() {
        for (const Original& each : originals_) {
            each.box->SetMassData(&each.mass);
            each.box->SetGravityScale(each.gravity_scale);
        }
    }

    /// Multiplies a body's mass and moment of inertia. Call it at most once for each body.
    void scale(b2Body& box, float factor) {
        b2MassData mass;
        box.GetMassData(&mass);
        originals_.push_back({&box, mass, box.GetGravityScale()});
        const b2MassData scaled{mass.mass * factor, mass.center, mass.I * factor};
        box.SetMassData(&scaled);
    }

private:
    struct Original {
        b2Body* box = nullptr;
        b2MassData mass{};
        float gravity_scale = 1;
    };
    std::vector<Original> originals_;
};

}  // namespace scree
