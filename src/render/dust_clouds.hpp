#pragma once

#include <array>
#include <glm/glm.hpp>

#include "scree/world/event.hpp"
#include "scree/world/materials/material_table.hpp"

namespace scree {

/// The clouds of dust from the latest blasts and cracks. They are only drawn, and feed the smoke. A cloud
/// spreads and thins as it sinks, so that it ends along the ground.
class DustClouds {
public:
    static constexpr std::size_t most = 8;
    /// The ticks for which the largest cloud lasts.
    static constexpr float longest_life = 300;

    /// The clouds as vapor.frag takes them. A shape has the center and the two radii of an ellipse, in cells. A
    /// tint has the color and the density. The list ends at the first density of 0.
    struct Uniforms {
        std::array<glm::vec4, most> shapes{};
        std::array<glm::vec4, most> tints{};
    };

    void clear() { clouds_.clear(); }
    /// Adds a cloud for an event in which something was broken.
    void note(const Event& event);
    void age(float ticks);
    Uniforms uniforms(const MaterialTable& materials) const;

private:
    struct Cloud {
        Vec2 center;
        float radius = 0;
        MaterialId material = empty_id;
        float age = 0;

        float life() const;
    };

    std::vector<Cloud> clouds_;
};

}  // namespace scree
