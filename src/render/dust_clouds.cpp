#include "render/dust_clouds.hpp"

#include <algorithm>
#include <cmath>

namespace scree {
namespace {

constexpr float largest_cloud = 60;  // the radius, in cells

}  // namespace

float DustClouds::Cloud::life() const {
    return longest_life * radius / largest_cloud;
}

void DustClouds::note(const Event& event) {
    // A piece that has only come loose has no speed, and a blast in open air has no material.
    const bool is_crack = event.kind == Event::Kind::Break && event.speed > 0;
    if (!is_crack && (event.kind != Event::Kind::Blast || event.material == empty_id)) return;
    const auto amount = static_cast<float>(event.amount);
    const Cloud cloud{center_of(event.cell),
                      std::min(largest_cloud, is_crack ? 5 + std::sqrt(amount) : 2 * amount), event.material};
    // A collapse has many cracks close together, which swell one cloud.
    for (Cloud& each : clouds_) {
        if (length(each.center - cloud.center) > each.radius) continue;
        each.radius = std::min(largest_cloud, std::max(each.radius, cloud.radius) + 2);
        each.age = std::min(each.age, each.life() / 5);
        return;
    }
    if (clouds_.size() == most)
        clouds_.erase(
            std::ranges::min_element(clouds_, {}, [](const Cloud& each) { return each.life() - each.age; }));
    clouds_.push_back(cloud);
}

void DustClouds::age(float ticks) {
    for (Cloud& each : clouds_) each.age += ticks;
    std::erase_if(clouds_, [](const Cloud& each) { return each.age >= each.life(); });
}

DustClouds::Uniforms DustClouds::uniforms(const MaterialTable& materials) const {
    constexpr Color pale{188, 184, 170};
    Uniforms uniforms;
    for (std::size_t index = 0; index < clouds_.size(); ++index) {
        const Cloud& cloud = clouds_[index];
        const float aged = cloud.age / cloud.life();
        const float swollen = cloud.radius * std::min(1.0F, 0.4F + cloud.age / 30);
        const Color color = mixed(materials[cloud.material].colors[0], pale, 0.88F);
        uniforms.shapes[index] = {cloud.center.x, cloud.center.y + cloud.radius * (0.7F * aged - 0.7F),
                                  swollen * (1 + 1.3F * aged), swollen * (1.1F - 0.7F * aged)};
        uniforms.tints[index] = {glm::vec3(color.red, color.green, color.blue) / 255.0F,
                                 0.75F * std::min(1.0F, 1.5F * cloud.radius / largest_cloud) * (1 - aged)};
    }
    return uniforms;
}

}  // namespace scree
