#pragma once

#include "app/session/tick_runner.hpp"
#include "app/session/ui_state.hpp"
#include "scree/app/events.hpp"

namespace scree {

/// The mouse or a finger, as far as it acts on the world: it turns moves, clicks and the wheel into the use of
/// tools and of the camera. A drag that began on a panel never reaches the world.
class Pointer {
public:
    Pointer(ToolContext& tools, Camera& camera, const UiState& ui, const TickRunner& ticks)
        : tools_(tools), camera_(camera), ui_(ui), ticks_(ticks) {}

    /// The position in framebuffer pixels.
    Vec2 position() const { return position_; }
    bool is_held() const { return held_.has_value(); }
    /// Whether the mouse is in the window, or a finger is on the world.
    bool is_present() const { return is_present_; }
    Point cell() const { return cell_at(camera_.to_world(position_)); }

    void move(const PointerMoved& event);
    void click(const ButtonChanged& event, bool over_panel);
    void scroll(const WheelTurned& event);
    void leave() { is_present_ = is_held(); }
    /// Ends a drag without finishing it, so that a shape tool draws nothing.
    void abandon();

private:
    void drag_through_pending_cells();

    ToolContext& tools_;
    Camera& camera_;
    const UiState& ui_;
    const TickRunner& ticks_;
    Vec2 position_;
    bool is_present_ = false;
    std::vector<Point> pending_cells_;  ///< The cells that the pointer has passed while a tick was running.
    std::optional<Button> held_;
    float dragged_ = 0;  ///< The distance moved since the button went down, in pixels.
    float notches_ = 0;  ///< The fraction of a wheel notch that is left over, since trackpads send fractions.
};

}  // namespace scree
