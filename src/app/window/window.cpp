#include "app/window/window.hpp"

#include <glad/gl.h>
// GLAD has to come first.
#include <GLFW/glfw3.h>
#include <fmt/format.h>

#include <stdexcept>
#include <utility>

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

/// GLFW names keys by their place on a US keyboard, but a player looks for the letter on the cap.
int key_by_layout(int key, int scancode) {
    const char* name = glfwGetKeyName(key, scancode);
    if (name == nullptr || name[0] == 0 || name[1] != 0) return key;
    if (name[0] >= 'a' && name[0] <= 'z') return GLFW_KEY_A + name[0] - 'a';
    // A letter's place may hold punctuation, whose code is its character.
    return key >= GLFW_KEY_A && key <= GLFW_KEY_Z ? name[0] : key;
}

GLFWwindow* open_window(std::optional<Point> size) {
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, size ? GLFW_FALSE : GLFW_TRUE);
    const Point wanted = size.value_or(usual_size);
    GLFWwindow* window = glfwCreateWindow(wanted.x, wanted.y, "Scree", nullptr, nullptr);
    if (window == nullptr) {
        throw std::runtime_error(fmt::format(
            "this display has no OpenGL 3.3 ({}). Install a graphics driver, or Mesa for software rendering.",
            last_error()));
    }
    return window;
}

}  // namespace

Window::Library::Library() {
    if (glfwInit() == GLFW_TRUE) return;
    throw std::runtime_error(fmt::format(
        "there is no display to open a window on ({}). 'scree run' simulates without one.", last_error()));
}

Window::Library::~Library() {
    glfwTerminate();
}

Window::Window(std::optional<Point> size) : window_(open_window(size), glfwDestroyWindow) {
    glfwMakeContextCurrent(handle());
    if (gladLoadGL(glfwGetProcAddress) == 0)
        throw std::runtime_error("OpenGL 3.3 could not be loaded. Check the graphics driver.");
    glfwSwapInterval(1);
    listen();
}

void Window::queue(GLFWwindow* window, InputEvent event) {
    static_cast<Window*>(glfwGetWindowUserPointer(window))->events_.push_back(std::move(event));
}

void Window::queue_key(GLFWwindow* window, int key, int scancode, int action, int bits) {
    queue(window, KeyChanged{key_by_layout(key, scancode), action != GLFW_RELEASE, action == GLFW_REPEAT,
                             modifiers_from(bits)});
}

void Window::listen() {
    glfwSetWindowUserPointer(handle(), this);
    static constexpr auto pointer_moved = [](GLFWwindow* window, double x, double y) {
        const float ratio = static_cast<Window*>(glfwGetWindowUserPointer(window))->pixel_ratio();
        queue(window, PointerMoved{Vec2{static_cast<float>(x), static_cast<float>(y)} * ratio});
    };
    glfwSetCursorPosCallback(handle(), pointer_moved);
    glfwSetMouseButtonCallback(handle(), [](GLFWwindow* window, int button, int action, int bits) {
        if (button <= GLFW_MOUSE_BUTTON_MIDDLE)
            queue(window,
                  ButtonChanged{static_cast<Button>(button), action == GLFW_PRESS, modifiers_from(bits)});
    });
    glfwSetScrollCallback(handle(), [](GLFWwindow* window, double /*across*/, double notches) {
        const auto held = [&](int key) { return glfwGetKey(window, key) == GLFW_PRESS; };
        queue(window, WheelTurned{static_cast<float>(notches),
                                  {.control = held(GLFW_KEY_LEFT_CONTROL) || held(GLFW_KEY_RIGHT_CONTROL)}});
    });
    glfwSetKeyCallback(handle(), queue_key);
    glfwSetDropCallback(handle(), [](GLFWwindow* window, int count, const char** paths) {
        if (count > 0) queue(window, FileDropped{paths[0]});
    });
    glfwSetFramebufferSizeCallback(handle(), [](GLFWwindow* window, int, int) { queue(window, Exposed{}); });
    glfwSetWindowRefreshCallback(handle(), [](GLFWwindow* window) { queue(window, Exposed{}); });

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

float Window::content_scale() const {
    float scale = 1;
    glfwGetWindowContentScale(handle(), &scale, nullptr);
    return std::clamp(std::round(scale * 4) / 4, 1.0F, 4.0F);
}

bool Window::is_minimized() const {
    return glfwGetWindowAttrib(handle(), GLFW_ICONIFIED) != 0 || framebuffer_size().x == 0;
}

void Window::set_title(const std::string& title) const {
    glfwSetWindowTitle(handle(), title.c_str());
}

void Window::toggle_full_screen() {
    GLFWmonitor* monitor = glfwGetPrimaryMonitor();
    if (glfwGetWindowMonitor(handle()) != nullptr)
        return glfwSetWindowMonitor(handle(), nullptr, windowed_.left, windowed_.top, windowed_.width(),
                                    windowed_.height(), GLFW_DONT_CARE);
    if (monitor == nullptr) return;
    Point corner;
    Point size;
    glfwGetWindowPos(handle(), &corner.x, &corner.y);
    glfwGetWindowSize(handle(), &size.x, &size.y);
    windowed_ = Rect::sized(corner, size);
    const GLFWvidmode& mode = *glfwGetVideoMode(monitor);
    glfwSetWindowMonitor(handle(), monitor, 0, 0, mode.width, mode.height, mode.refreshRate);
}

bool Window::should_close() const {
    return glfwWindowShouldClose(handle()) != 0;
}

std::vector<InputEvent> Window::wait_for_events(double seconds) {
    if (seconds > 0 && events_.empty())
        glfwWaitEventsTimeout(seconds);
    else
        glfwPollEvents();
    return std::exchange(events_, {});
}

void Window::present() const {
    glfwSwapBuffers(handle());
}

}  // namespace scree
