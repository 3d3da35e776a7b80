#include "app/window/window.hpp"

#include <glad/gl.h>
// GLAD has to come first.
#include <GLFW/glfw3.h>
#include <fmt/format.h>

#include <stdexcept>
#include <utility>

#include "app/window/keyboard_layout.hpp"
#include "scree/app/app.hpp"
#include "scree/base/embedded.hpp"
#include "scree/base/text.hpp"
#include "scree/platform/system.hpp"

namespace scree {
namespace {

constexpr Point usual_size{1280, 720};

std::string last_error() {
    const char* description = nullptr;
    glfwGetError(&description);
    return description != nullptr ? description : "no reason given";
}

Modifiers modifiers_from(int bits) {
    return {(bits & GLFW_MOD_SHIFT) != 0, (bits & (GLFW_MOD_CONTROL | GLFW_MOD_SUPER)) != 0,
            (bits & GLFW_MOD_ALT) != 0};
}

Window& owner_of(GLFWwindow* window) {
    return *static_cast<Window*>(glfwGetWindowUserPointer(window));
}

bool is_wayland() {
#ifdef GLFW_PLATFORM_WAYLAND
    return glfwGetPlatform() == GLFW_PLATFORM_WAYLAND;
#else
    // Before version 3.4, GLFW was built for either X11 or Wayland.
    return std::string_view(glfwGetVersionString()).find("Wayland") != std::string_view::npos;
#endif
}

/// Whether a key that may be Ctrl is held. Wheel events carry no modifiers, and GLFW knows keys only by their
/// physical places. Players remap Ctrl to all of these keys, and none of them has another use with the wheel.
bool may_hold_control(GLFWwindow* window) {
    return std::ranges::any_of(
        std::array{GLFW_KEY_LEFT_CONTROL, GLFW_KEY_RIGHT_CONTROL, GLFW_KEY_CAPS_LOCK, GLFW_KEY_LEFT_ALT,
                   GLFW_KEY_RIGHT_ALT, GLFW_KEY_LEFT_SUPER, GLFW_KEY_RIGHT_SUPER, GLFW_KEY_MENU},
        [&](int key) { return glfwGetKey(window, key) == GLFW_PRESS; });
}

/// The desktop finds the launcher, and with it the icon, by this name.
void name_for_desktop() {
    constexpr const char* name = "scree";
    glfwWindowHintString(GLFW_X11_CLASS_NAME, name);
    glfwWindowHintString(GLFW_X11_INSTANCE_NAME, name);
#ifdef GLFW_WAYLAND_APP_ID
    glfwWindowHintString(GLFW_WAYLAND_APP_ID, name);
#endif
}

void set_icon(GLFWwindow* window) {
    Picture icon = decode_picture(embedded_file("assets/icon.png"), "the icon");
    const GLFWimage image{icon.size().x, icon.size().y, &icon.values().front().color.red};
    glfwSetWindowIcon(window, 1, &image);
}

GLFWwindow* open_window(std::optional<Point> size) {
    glfwWindowHint(GLFW_CONTEXT_ROBUSTNESS, GLFW_LOSE_CONTEXT_ON_RESET);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, size ? GLFW_FALSE : GLFW_TRUE);
    glfwWindowHint(GLFW_AUTO_ICONIFY, GLFW_FALSE);
    name_for_desktop();
    const Point wanted = size.value_or(usual_size);
    // Only the GPU engine needs OpenGL 4.3, but the context cannot be replaced when the player turns that
    // engine on. So 4.3 is tried first, and then 3.3.
    for (const int major : {4, 3}) {
        glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, major);
        if (GLFWwindow* window = glfwCreateWindow(wanted.x, wanted.y, "Scree", nullptr, nullptr)) return window;
    }
    throw NoDisplay(fmt::format(
        "this display has no OpenGL 3.3 ({}). Install a graphics driver, or Mesa for software rendering.",
        last_error()));
}

}  // namespace

Window::Library::Library() {
    if (glfwInit() == GLFW_TRUE) return;
    throw NoDisplay(fmt::format(
        "there is no display to open a window on ({}). 'scree run' simulates without one.", last_error()));
}

Window::Library::~Library() {
    glfwTerminate();
}

Window::Window(std::optional<Point> size) : window_(open_window(size), glfwDestroyWindow) {
    glfwMakeContextCurrent(handle());
    if ((platform::is_browser() ? gladLoadGLES2 : gladLoadGL)(glfwGetProcAddress) == 0)
        throw NoDisplay("OpenGL 3.3 could not be loaded. Check the graphics driver.");
    // Wayland holds up the swap of a hidden window for as long as it is hidden. It never tears, so needs no
    // sync.
    glfwSwapInterval(is_wayland() ? 0 : 1);
    if (!is_wayland()) set_icon(handle());
    glfwSetWindowUserPointer(handle(), this);
    glfwSetFramebufferSizeCallback(handle(), [](GLFWwindow* window, int, int) { queue(window, Exposed{}); });
    glfwSetWindowRefreshCallback(handle(), [](GLFWwindow* window) { queue(window, Exposed{}); });
    // In a browser, the page sends all input itself.
    if (platform::is_browser()) return;
    listen_to_mouse();
    listen_to_keys();
}

void Window::queue(GLFWwindow* window, InputEvent event) {
    owner_of(window).events_.push_back(std::move(event));
}

void Window::listen_to_keys() const {
    glfwSetKeyCallback(handle(), [](GLFWwindow* window, int place, int scancode, int action, int bits) {
        const KeyboardLayout layout = KeyboardLayout::current();
        const char* cap = glfwGetKeyName(place, scancode);
        queue(window,
              KeyChanged{layout.key_for(place, cap != nullptr ? cap : ""), action != GLFW_RELEASE,
                         action == GLFW_REPEAT, modifiers_from(bits), RawKey{place, scancode, action, bits}});
    });
    // A character arrives right after the key that typed it, if a key did.
    glfwSetCharCallback(handle(), [](GLFWwindow* window, unsigned character) {
        std::vector<InputEvent>& events = owner_of(window).events_;
        const auto* last = events.empty() ? nullptr : std::get_if<KeyChanged>(&events.back());
        if (last == nullptr || !last->down || last->typed != 0)
            queue(window, KeyChanged{GLFW_KEY_UNKNOWN, true});
        KeyboardLayout::note_typed(std::get<KeyChanged>(events.back()), character);
    });
}

void Window::listen_to_mouse() const {
    static constexpr auto pointer_moved = [](GLFWwindow* window, double x, double y) {
        const float ratio = owner_of(window).pixel_ratio();
        queue(window, PointerMoved{Vec2{static_cast<float>(x), static_cast<float>(y)} * ratio});
    };
    glfwSetCursorPosCallback(handle(), pointer_moved);
    glfwSetMouseButtonCallback(handle(), [](GLFWwindow* window, int button, int action, int bits) {
        if (button <= GLFW_MOUSE_BUTTON_MIDDLE)
            queue(window,
                  ButtonChanged{static_cast<Button>(button), action == GLFW_PRESS, modifiers_from(bits)});
    });
    glfwSetScrollCallback(handle(), [](GLFWwindow* window, double /*across*/, double notches) {
        queue(window, WheelTurned{static_cast<float>(notches), {.control = may_hold_control(window)}});
    });

    glfwSetCursorEnterCallback(handle(), [](GLFWwindow* window, int has_entered) {
        if (has_entered == GLFW_FALSE) queue(window, PointerLeft{});
    });
    glfwSetDropCallback(handle(), [](GLFWwindow* window, int count, const char** paths) {
        if (count > 0) queue(window, FileDropped{paths[0]});
    });

    // A click may come before the pointer has ever moved.
    double x = 0;
    double y = 0;
    glfwGetCursorPos(handle(), &x, &y);
    pointer_moved(handle(), x, y);
}

Point Window::framebuffer_size() const {
    Point size;
    glfwGetFramebufferSize(handle(), &size.x, &size.y);
    return size;
}

float Window::pixel_ratio() const {
    int width = 0;
    glfwGetWindowSize(handle(), &width, nullptr);
    return width > 0 ? static_cast<float>(framebuffer_size().x) / static_cast<float>(width) : 1;
}

Screen Window::screen() const {
    float scale = 1;
    glfwGetWindowContentScale(handle(), &scale, nullptr);
    // Where the system scales the window itself, the interface follows that exactly. Elsewhere it scales in
    // quarters, which keeps its lines crisp.
    const bool is_scaled = platform::is_browser() || std::abs(pixel_ratio() - scale) < 0.05F;
    return {framebuffer_size(), pixel_ratio(),
            is_scaled ? std::clamp(scale, 0.25F, 5.0F) : std::clamp(std::round(scale * 4) / 4, 1.0F, 4.0F)};
}

bool Window::is_minimized() const {
    return glfwGetWindowAttrib(handle(), GLFW_ICONIFIED) != 0 || framebuffer_size().x == 0;
}

void Window::set_title(const std::string& title) const {
    constexpr std::size_t longest = 200;
    glfwSetWindowTitle(handle(), abridged(title, longest).c_str());
}

/// Returns the monitor that shows most of the window. Wayland does not tell where the window is, so there it is
/// the first monitor.
GLFWmonitor* Window::monitor_under() const {
    int count = 0;
    GLFWmonitor* const* monitors = glfwGetMonitors(&count);
    const auto shared_area = [&](GLFWmonitor* monitor) {
        Point corner;
        glfwGetMonitorPos(monitor, &corner.x, &corner.y);
        const GLFWvidmode* mode = glfwGetVideoMode(monitor);
        const Rect shared = windowed_.clipped_to(
            Rect::sized(corner, mode != nullptr ? Point{mode->width, mode->height} : here));
        return shared.empty() ? 0 : shared.width() * shared.height();
    };
    return count == 0 ? nullptr : *std::ranges::max_element(monitors, monitors + count, {}, shared_area);
}

void Window::toggle_full_screen() {
    if (glfwGetWindowMonitor(handle()) != nullptr)
        return glfwSetWindowMonitor(handle(), nullptr, windowed_.left, windowed_.top, windowed_.width(),
                                    windowed_.height(), GLFW_DONT_CARE);

    Point corner;
    Point size;
    glfwGetWindowPos(handle(), &corner.x, &corner.y);
    glfwGetWindowSize(handle(), &size.x, &size.y);
    windowed_ = Rect::sized(corner, size);
    GLFWmonitor* monitor = monitor_under();
    if (const GLFWvidmode* mode = monitor != nullptr ? glfwGetVideoMode(monitor) : nullptr)
        glfwSetWindowMonitor(handle(), monitor, 0, 0, mode->width, mode->height, mode->refreshRate);
}

bool Window::take_request_to_close() const {
    const bool is_asked = glfwWindowShouldClose(handle()) != 0;
    glfwSetWindowShouldClose(handle(), GLFW_FALSE);
    return is_asked;
}

void Window::wait_for_events(double seconds) const {
    if (events_.empty()) glfwWaitEventsTimeout(seconds);
}

std::vector<InputEvent> Window::take_events() {
    glfwPollEvents();
    return std::exchange(events_, {});
}

std::string Window::clipboard() const {
    const char* text = glfwGetClipboardString(handle());
    return text != nullptr ? text : "";
}

void Window::clear_clipboard() const {
    glfwSetClipboardString(handle(), "");
}

void Window::present() const {
    glfwSwapBuffers(handle());
}

}  // namespace scree
