#pragma once

#include <optional>

#include "app/session/session.hpp"
#include "app/window/events.hpp"

namespace scree {

/// What the mouse does to the world. A drag belongs to wherever it began.
class Pointer {
public:
    Vec2 position() const { return position_; }
    bool is_held() const { return held_.has_value(); }
    Point cell(const Session& session) const { return cell_at(session.camera.to_world(position_)); }

    void move(Session& session, const PointerMoved& event);
    void click(Session& session, const ButtonChanged& event, bool over_panel);
    void scroll(Session& session, const WheelTurned& event);

private:
    void drag_through_pending_cells(Session& session);

    Vec2 position_;
    std::vector<Point> pending_cells_;  ///< the cells that it has passed while the world was busy
    std::optional<Button> held_;
    float dragged_ = 0;
    float notches_ = 0;  ///< a trackpad sends fractions
};

}  // namespace scree
