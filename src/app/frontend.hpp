#pragma once

#include "app/input/touches.hpp"
#include "app/interface.hpp"

namespace scree {

/// The interface together with its input. It decides whether an event belongs to a panel or to the world, and
/// lays the panels out. It needs no window, so tests can play the game through it.
class Frontend {
public:
    /// What the interface is shown in.
    class Host {
    public:
        Host() = default;
        Host(const Host&) = delete;
        Host& operator=(const Host&) = delete;
        virtual ~Host() = default;

        virtual Screen screen() const = 0;
        /// This is called between `Gui::prepare` and `Gui::begin_frame`.
        virtual void begin_frame(bool has_new_fonts) = 0;
        /// Passes a key on to ImGui.
        virtual void send_key(const KeyChanged& event, bool is_typing) = 0;
        /// The number of chunks that the renderer uploaded for the last frame, which the debug view shows.
        virtual int chunks_uploaded() const = 0;
    };

    Frontend(Session& session, Gui& gui, Host& host);

    void handle(const InputEvent& event);
    /// Lets time pass for the gestures. Returns whether the interface needs more frames.
    bool update(double time);
    /// Runs one frame of the interface, without drawing it. Returns whether anything on screen is still moving.
    bool lay_out();
    /// Lays out frames until ImGui has seen all the input so far.
    void settle();

private:
    void on(const PointerMoved& event);
    void on(const PointerLeft& event);
    void on(const FingerChanged& event);
    void on(const ButtonChanged& event);
    void on(const WheelTurned& event);
    void on(const KeyChanged& event);
    void on(const FileDropped& event) { session_.opener.open_file(event.path); }
    void on(const Exposed& /*event*/) {}

    bool is_over_panel();
    void wait_for_field_focus();

    Session& session_;
    Gui& gui_;
    Host& host_;
    Interface interface_{session_};
    Touches touches_;
    bool was_touched_ = false;
    /// A key may have opened or closed a panel since the last frame.
    bool layout_is_stale_ = true;
};

}  // namespace scree
