#pragma once

#include <functional>
#include <map>

#include "app/input/pointer.hpp"
#include "app/window/gui.hpp"

namespace scree {

/// The gesture recognizer for a touch screen. On the world, one finger uses the tool, and two zoom and pan. On
/// a panel, a finger taps, scrolls, drags a slider, or rests to see a tooltip. Fingers on the pad hold its
/// keys, whatever the others do.
class Touches {
public:
    using SendKey = std::function<void(const KeyChanged&)>;

    Touches(Gui& gui, Pointer& pointer, Camera& camera, UiState& ui, SendKey send_key)
        : gui_(gui), pointer_(pointer), camera_(camera), ui_(ui), send_key_(std::move(send_key)) {}

    void handle(const FingerChanged& event);
    /// Lets time pass, up to a time on the clock of the events. Returns whether a gesture is under way.
    bool update(double time);

private:
    enum class State : std::uint8_t {
        Idle,
        /// A finger is on the world, but a second one may yet make that a pinch. Nothing is drawn so far.
        Undecided,
        Stroke,
        Pinch,
        /// A finger is on a panel, and has hardly moved.
        Resting,
        Dragging,
        Scrolling,
        /// The gesture is over, but its fingers are still down.
        Finished,
    };

    bool handle_pad(const FingerChanged& event);
    void hold_pad_key(int finger, int key);
    void land(const FingerChanged& event);
    void move(const FingerChanged& event);
    void lift(const FingerChanged& event);
    void start_stroke();
    void start_on_panel(Vec2 position);
    void pinch(int finger, Vec2 position);

    Gui& gui_;
    Pointer& pointer_;
    Camera& camera_;
    UiState& ui_;
    SendKey send_key_;

    std::map<int, int> pad_fingers_;  ///< The key that each finger on the pad holds, or 0 between the keys.
    std::map<int, Vec2> fingers_;     ///< Where the other fingers are.
    State state_ = State::Idle;
    int first_finger_ = 0;
    std::vector<Vec2> path_;  ///< The first finger's path until the gesture was recognized.
    double landed_at_ = 0;
    double moved_at_ = 0;
    double updated_at_ = 0;
    float scroll_speed_ =
        0;  ///< In pixels a second. A list glides on at this speed once the finger has left it.
};

}  // namespace scree
