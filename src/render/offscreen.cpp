#include "scree/render/offscreen.hpp"

#include <fmt/format.h>
#include <glad/egl.h>
#include <glad/gl.h>

#include <array>
#include <stdexcept>

namespace scree {

namespace {

/// Opens the first GPU that EGL lists, or else Mesa's platform with no surfaces. Older NVIDIA drivers have only
/// the former.
EGLDisplay open_display() {
    const auto opened = [](EGLenum platform, void* device) {
        EGLDisplay display = eglGetPlatformDisplayEXT(platform, device, nullptr);
        return display != EGL_NO_DISPLAY && eglInitialize(display, nullptr, nullptr) == EGL_TRUE
                   ? display
                   : EGL_NO_DISPLAY;
    };
    EGLDeviceEXT device = nullptr;
    EGLint count = 0;
    if (eglQueryDevicesEXT != nullptr && eglQueryDevicesEXT(1, &device, &count) == EGL_TRUE && count > 0)
        if (EGLDisplay display = opened(EGL_PLATFORM_DEVICE_EXT, device); display != EGL_NO_DISPLAY)
            return display;
    return opened(EGL_PLATFORM_SURFACELESS_MESA, nullptr);
}

}  // namespace

Offscreen::Offscreen(Version version, std::string_view option) {
    const EGLint major = version == Version::ForComputing ? 4 : 3;
    const auto require = [&](bool holds, const char* cause) {
        if (!holds)
            throw std::runtime_error(fmt::format("{} needs OpenGL {}.3 through EGL, and {}. Mesa's would do.",
                                                 option, major, cause));
    };
    require(gladLoaderLoadEGL(EGL_NO_DISPLAY) != 0 && eglGetPlatformDisplayEXT != nullptr,
            "this machine has no EGL");
    display_ = open_display();
    require(display_ != EGL_NO_DISPLAY && gladLoaderLoadEGL(display_) != 0,
            "this machine's EGL needs a display");
    // The context asks to be told of a reset of the driver, which `gl::is_context_lost` then reports.
    const std::array<EGLint, 9> wanted{EGL_CONTEXT_MAJOR_VERSION,
                                       major,
                                       EGL_CONTEXT_MINOR_VERSION,
                                       3,
                                       EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                       EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                       EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY,
                                       EGL_LOSE_CONTEXT_ON_RESET,
                                       EGL_NONE};
    eglBindAPI(EGL_OPENGL_API);
    context_ = eglCreateContext(display_, nullptr, EGL_NO_CONTEXT, wanted.data());
    if (context_ == EGL_NO_CONTEXT) {
        // Not every driver can tell of resets.
        std::array plain = wanted;
        plain[7] = EGL_NO_RESET_NOTIFICATION;
        context_ = eglCreateContext(display_, nullptr, EGL_NO_CONTEXT, plain.data());
    }
    require(context_ != EGL_NO_CONTEXT &&
                eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_) == EGL_TRUE &&
                gladLoadGL(eglGetProcAddress) != 0,
            "this machine's driver lacks that version");
}

Offscreen::~Offscreen() {
    eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(display_, context_);
    eglTerminate(display_);
}

}  // namespace scree
