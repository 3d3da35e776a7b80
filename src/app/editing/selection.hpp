#pragma once

#include "scree/world/world.hpp"

namespace scree {

/// The joint, the body or the sign that the inspector shows. The first two are ids, and 0 means none.
struct Selection {
    int joint = 0;
    int body = 0;
    std::optional<std::size_t> sign;  ///< An index into the world's signs.
    Point last_position;              ///< A cell in the body, as it was last seen.

    /// Brings the ids up to date. A joint or a body that is gone is deselected. A body gets a new id when its
    /// shape changes, and is then found again by its position.
    void refresh(const World& world) {
        if (sign && *sign >= world.challenge.signs.size()) sign.reset();
        if (world.find_joint(joint) == nullptr) joint = 0;
        if (body != 0 && world.find_body(body) == nullptr)
            body = std::max(0, world.anchor_at(last_position).body);
        if (const Body* found = world.find_body(body))
            last_position = found->placement.to_world(found->central_slot);
    }
};

}  // namespace scree
