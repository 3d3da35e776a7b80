#pragma once

#include "scree/base/value.hpp"
#include "scree/game/shape.hpp"
#include "scree/world/body.hpp"
#include "scree/world/materials/material_table.hpp"

// Readers for the kinds of value that all parts of a scene use.
namespace scree::scene_values {

inline int coordinate(const Value& value) {
    return value.whole(-farthest_coordinate, farthest_coordinate);
}

inline Point point(const Value& value) {
    const auto& parts = value.tuple("[x, y]");
    return {coordinate(parts[0]), coordinate(parts[1])};
}

inline std::pair<Point, Point> ends(const Value& value) {
    const auto& parts = value.tuple("[x0, y0, x1, y1]");
    return {{coordinate(parts[0]), coordinate(parts[1])}, {coordinate(parts[2]), coordinate(parts[3])}};
}

inline Rect box(const Value& value) {
    const auto& parts = value.tuple("[x, y, width, height]");
    return Rect::sized({coordinate(parts[0]), coordinate(parts[1])},
                       {parts[2].whole(0, farthest_coordinate), parts[3].whole(0, farthest_coordinate)});
}

inline std::string material_name(const Value& value, const Catalogue& materials) {
    return materials.require(value.name(), value.place).name;
}

inline float radians_a_tick(const Value& degrees_a_second) {
    return static_cast<float>(degrees_a_second.number(-3600, 3600)) * radians_per_degree / ticks_per_second;
}

inline void refuse_unless(bool allowed, std::initializer_list<const Value*> keys, const std::string& owner) {
    for (const Value* key : keys)
        if (key != nullptr && !allowed) key->refuse("goes with " + owner + ". Remove it.");
}

}  // namespace scree::scene_values
