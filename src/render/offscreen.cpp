#include "scree/render/offscreen.hpp"

#include <fmt/format.h>
#include <glad/egl.h>
#include <glad/gl.h>

#include <array>
#include <stdexcept>

namespace scree {

Offscreen::Offscreen(Version version, std::string_view option) {
    const EGLint major = version == Version::ForComputing ? 4 : 3;
    const auto require = [&](bool holds, const char* cause) {
        if (!holds)
            throw std::runtime_error(fmt::format("{} needs OpenGL {}.3 through EGL, and {}. Mesa's would do.",
                                                 option, major, cause));
    };
    require(gladLoaderLoadEGL(EGL_NO_DISPLAY) != 0 && eglGetPlatformDisplayEXT != nullptr,
            "this machine has no EGL");
    display_ = eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
    require(display_ != EGL_NO_DISPLAY && eglInitialize(display_, nullptr, nullptr) == EGL_TRUE &&
                gladLoaderLoadEGL(display_) != 0,
            "this machine's EGL needs a display");
    const std::array<EGLint, 7> wanted{EGL_CONTEXT_MAJOR_VERSION,
                                       major,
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
            "this machine's driver lacks that version");
}

Offscreen::~Offscreen() {
    eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(display_, context_);
    eglTerminate(display_);
}

}  // namespace scree
