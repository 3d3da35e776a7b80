#pragma once

#include <glad/gl.h>
// GLAD has to come first.
#include <GLFW/glfw3.h>

#include "app/frontend.hpp"
#include "scree/files/scenes/scene_file.hpp"
#include "support/catch.hpp"
#include "support/desk.hpp"

namespace scree::test {

/// A phone that is held upright. It has two pixels for each pixel of an ordinary display.
inline constexpr scree::Screen phone{{720, 1300}, 1, 2, true};
inline constexpr scree::Screen laptop{{1280, 720}};

/// A test fixture: the whole game with its interface, on a screen that is never shown. It is played as a player
/// would play it, with fingers, or with a mouse and keys. Its clock is its own, and each frame takes a sixtieth
/// of a second.
class Device final : public Frontend::Host {
public:
    using Phase = FingerChanged::Phase;

    Device(const Folder& home, scree::Screen screen, Scene scene = {.size = {200, 300}})
        : desk(home, std::move(scene)), screen_(screen) {
        // The dialogs put their thumbnails in textures, but there is no OpenGL here.
        glGenTextures = [](auto...) {};
        glBindTexture = [](auto...) {};
        glTexImage2D = [](auto...) {};
        glTexParameteri = [](auto...) {};
        session.game.paused = true;
        frames(3);
    }

    Desk desk;
    Session& session = desk.session;

    scree::Screen screen() const override { return screen_; }
    void begin_frame(bool /*has_new_fonts*/) override {}
    void send_key(const KeyChanged& event, bool is_typing) override {
        if (is_typing && event.typed != 0) ImGui::GetIO().AddInputCharacter(event.typed);
    }
    int chunks_uploaded() const override { return 0; }

    Gui& gui() { return gui_; }
    Vec2 pixel(Point cell) const { return session.camera.to_pixel(center_of(cell)); }

    void frames(int count) {
        for (; count > 0; --count) {
            time_ += 1.0 / ticks_per_second;
            if (!session.game.paused || session.ticks.is_rewinding())
                session.ticks.step_frame([] { return false; });
            frontend_.update(time_);
            frontend_.lay_out();
        }
    }
    void send(const InputEvent& event) { frontend_.handle(event); }

    /// The frontmost control with this label, or null.
    const Control* find(std::string_view label) const {
        const auto& controls = gui_.controls();
        const auto found = std::find_if(controls.rbegin(), controls.rend(), [&](const Control& each) {
            return each.label == label && !each.is_caption;
        });
        return found == controls.rend() ? nullptr : &*found;
    }
    bool shows(const std::string& words) const {
        return std::ranges::any_of(gui_.controls(),
                                   [&](const Control& each) { return mentions(each.label, words); });
    }
    /// Scrolls a control into view, and returns its middle.
    Vec2 reach(const std::string& label) {
        INFO("looking for " << label);
        for (int tries = 0; tries < 100; ++tries) {
            const Control* control = find(label);
            REQUIRE(control != nullptr);
            const Vec2 middle = middle_of(control->box);
            if (control->panel.contains(cell_at(middle))) return middle;
            const Vec2 from = middle_of(control->panel);
            const Vec2 way{0,
                           std::copysign(static_cast<float>(control->panel.height()) / 3, from.y - middle.y)};
            screen_.is_touched ? swipe(from, from + way) : gui_.scroll_at(from, way.y);
            frames(2);
        }
        FAIL("It cannot be scrolled into view.");
        return {};
    }

    void finger(Phase phase, Vec2 position, int number = 0) {
        send(FingerChanged{number, phase, position, time_});
    }
    /// Drags a finger, holds it still for some frames, and lifts it.
    void swipe(Vec2 from, Vec2 to, int frames_held = 8) {
        constexpr int steps = 6;
        finger(Phase::Down, from);
        for (int step = 1; step <= steps; ++step) {
            frames(1);
            finger(Phase::Moved, from + (to - from) * (static_cast<float>(step) / steps));
        }
        frames(frames_held);
        finger(Phase::Up, to);
        frames(6);
    }
    void tap_at(Vec2 position) { swipe(position, position, 0); }
    /// Taps the controls with these labels, one after another.
    void tap(std::initializer_list<std::string> labels) {
        for (const std::string& label : labels) tap_at(reach(label));
    }

    void drag(Vec2 from, Vec2 to, ButtonChanged button = {}) {
        send(PointerMoved{from});
        frames(1);
        send(ButtonChanged{button.button, true, button.modifiers});
        frames(1);
        send(PointerMoved{to});
        frames(1);
        send(ButtonChanged{button.button, false, button.modifiers});
        frames(4);
    }
    void click(const std::string& label) {
        const Vec2 place = reach(label);
        drag(place, place);
    }
    /// Taps or clicks a control, whichever suits the screen.
    void press(const std::string& label) { screen_.is_touched ? tap({label}) : click(label); }
    void key(int code, Modifiers modifiers = {}) {
        for (const bool down : {true, false}) send(KeyChanged{code, down, false, modifiers});
        frames(4);
    }
    void type(std::string_view letters) {
        for (const char letter : letters)
            send(KeyChanged{.down = true, .typed = static_cast<char32_t>(letter)});
        frames(2);
    }

    static Vec2 middle_of(Rect box) { return to_vec(box.corner()) + to_vec(box.size()) * 0.5F; }

private:
    scree::Screen screen_;
    double time_ = 0;
    Gui gui_;
    Frontend frontend_{session, gui_, *this};
};

inline Scene challenge_named(const std::string& name) {
    return builtin_scene(name, *materials_with(), Shelf::Challenges);
}

}  // namespace scree::test
