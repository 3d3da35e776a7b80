#pragma once

#include <imgui.h>

#include "scree/files/pictures/picture.hpp"

namespace scree {

/// A picture in an OpenGL texture, which ImGui can draw.
class Image {
public:
    explicit Image(const Picture& picture);
    ~Image();
    Image(const Image&) = delete;
    Image& operator=(const Image&) = delete;

    ImTextureID id() const;
    Point size() const { return size_; }

private:
    unsigned texture_ = 0;
    Point size_;
};

}  // namespace scree
