#pragma once

#include <string_view>

namespace scree {

/// An OpenGL context with no display, which is current for as long as this object lives. EGL is loaded only
/// here, so that the program starts on a machine that has none.
class Offscreen {
public:
    enum class Version : bool { ForDrawing, ForComputing };

    /// Throws std::runtime_error on failure. The message names `option`, the command-line option that needs the
    /// context.
    Offscreen(Version version, std::string_view option);
    ~Offscreen();
    Offscreen(const Offscreen&) = delete;
    Offscreen& operator=(const Offscreen&) = delete;

private:
    void* display_ = nullptr;
    void* context_ = nullptr;
};

}  // namespace scree
