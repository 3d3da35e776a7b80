#include "scree/render/studio.hpp"

#include <glad/egl.h>
#include <glad/gl.h>

#include <stdexcept>

namespace scree {

/// EGL is loaded when it is first wanted, so that the program starts on a machine that has none.
class Studio::Context {
public:
    Context() {
        require(gladLoaderLoadEGL(EGL_NO_DISPLAY) != 0 && eglGetPlatformDisplayEXT != nullptr,
                "EGL is not installed");
        display_ = eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
        require(display_ != EGL_NO_DISPLAY && eglInitialize(display_, nullptr, nullptr) == EGL_TRUE &&
                    gladLoaderLoadEGL(display_) != 0,
                "its EGL needs a display");
        constexpr std::array<EGLint, 7> wanted{EGL_CONTEXT_MAJOR_VERSION,
                                               3,
                                               EGL_CONTEXT_MINOR_VERSION,
                                               3,
                                               EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                               EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                               EGL_NONE};
        eglBindAPI(EGL_OPENGL_API);
        context_ = eglCreateContext(display_, nullptr, EGL_NO_CONTEXT, wanted.data());
        require(context_ != EGL_NO_CONTEXT &&
                    eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_) == EGL_TRUE &&
                    gladLoadGL(eglGetProcAddress) != 0,
                "its EGL has no OpenGL 3.3");
    }
    ~Context() {
        eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        eglDestroyContext(display_, context_);
        eglTerminate(display_);
    }
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;

private:
    static void require(bool holds, const char* cause) {
        if (!holds)
            throw std::runtime_error(std::string("--look cannot draw on this machine: ") + cause +
                                     ". Mesa's would do.");
    }

    EGLDisplay display_ = EGL_NO_DISPLAY;
    EGLContext context_ = EGL_NO_CONTEXT;
};

Studio::Studio(Style style, Point largest)
    : context_(std::make_unique<Context>()), style_(style), largest_(largest) {}

Studio::~Studio() = default;

void Studio::draw(const World& world) {
    const Point size = world.grid.size();
    camera_.frame({0, 0, std::min(size.x, largest_.x), std::min(size.y, largest_.y)}, size);
    renderer_.draw(world, camera_, style_);
}

void Studio::follow(const World& world, bool is_drawn) {
    if (!is_drawn) return;
    renderer_.note(world.events);
    if (world.tick % 2 == 0) draw(world);
}

Raster<Color> Studio::picture(const World& world) {
    draw(world);
    return renderer_.read_cells(camera_);
}

}  // namespace scree
