#pragma once

#include <optional>
#include <string>

#include "scree/game/sandbox.hpp"

namespace scree {

/// Turns the pointer's path into draw commands.
class Brush {
public:
    static constexpr int largest_radius = 64;

    std::string material = "sand";
    int radius = 5;

    void resize(int notches);
    void cycle_material(const MaterialTable& materials, int step);

    void press(Sandbox& sandbox, Point cell, bool erasing);
    void drag(Sandbox& sandbox, Point cell);
    void release() { tip_.reset(); }
    /// To be called once a tick: a held brush keeps pouring.
    void pour(Sandbox& sandbox) const;
    bool is_down() const { return tip_.has_value(); }

private:
    void stroke(Sandbox& sandbox, Point from, Point to, bool pouring) const;

    std::optional<Point> tip_;
    bool erasing_ = false;
};

}  // namespace scree
