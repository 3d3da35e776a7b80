#pragma once

#include "scree/world/world.hpp"

namespace scree {

/// The joint or the body whose settings are open, by its id; 0 for none.
struct Selection {
    int joint = 0;
    int body = 0;
    Point last_position;  ///< where the body was last seen

    /// A body gets a new id when its shape changes, and either may be gone.
    void refresh(const World& world) {
        if (world.find_joint(joint) == nullptr) joint = 0;
        if (body != 0 && world.find_body(body) == nullptr)
            body = std::max(0, world.anchor_at(last_position).body);
        if (const Body* found = world.find_body(body)) last_position = found->placement.to_world(found->heart);
    }
};

}  // namespace scree
