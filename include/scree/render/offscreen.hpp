#pragma once

#include <string_view>

namespace scree {

/// An OpenGL context with no display, which is current while this lives. EGL is loaded only here, so that the
/// program starts on a machine that has none.
class Offscreen {
public:
    enum class Version : bool { ForDrawing, ForComputing };

    /// Throws std::runtime_error, which names the option that needs it.
    Offscreen(Version version, std::string_view option);
    ~Offscreen();
    Offscreen(const Offscreen&) = delete;
    Offscreen& operator=(const Offscreen&) = delete;

private:
    void* display_ = nullptr;
    void* context_ = nullptr;
};

}  // namespace scree
