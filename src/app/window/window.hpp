#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "scree/app/events.hpp"
#include "scree/app/screen.hpp"

struct GLFWmonitor;
struct GLFWwindow;

namespace scree {

/// The window and its OpenGL context. Input is queued by callbacks, since polling misses quick clicks.
class Window {
public:
    /// Opens the window, at the default size if none is given. Throws NoDisplay.
    explicit Window(std::optional<Point> size);
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window() = default;

    GLFWwindow* handle() const { return window_.get(); }
    Point framebuffer_size() const;
    Screen screen() const;
    bool is_minimized() const;

    void set_title(const std::string& title) const;
    void toggle_full_screen();
    /// Whether the player has tried to close the window since the last call.
    bool take_request_to_close() const;
    std::string clipboard() const;
    void clear_clipboard() const;

    /// Returns at the first event, or after `seconds`.
    void wait_for_events(double seconds) const;
    std::vector<InputEvent> take_events();
    void present() const;

private:
    struct Library {
        Library();
        ~Library();
        Library(const Library&) = delete;
        Library& operator=(const Library&) = delete;
    };

    static void queue(GLFWwindow* window, InputEvent event);
    void listen_to_mouse() const;
    void listen_to_keys() const;
    GLFWmonitor* monitor_under() const;
    float pixel_ratio() const;

    Library library_;
    std::unique_ptr<GLFWwindow, void (*)(GLFWwindow*)> window_;
    std::vector<InputEvent> events_;
    Rect windowed_;  ///< The position and size to restore on leaving full screen.
};

}  // namespace scree
