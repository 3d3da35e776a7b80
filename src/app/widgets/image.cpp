#include "app/widgets/image.hpp"

#include <glad/gl.h>

#include <bit>

#include "app/window/gui_backend.hpp"

namespace scree {

Image::Image(const Picture& picture) : size_(picture.size()) {
    glGenTextures(1, &texture_);
    glBindTexture(GL_TEXTURE_2D, texture_);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, size_.x, size_.y, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 picture.values().data());
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    for (const GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
        glTexParameteri(GL_TEXTURE_2D, axis, GL_CLAMP_TO_EDGE);
}

Image::~Image() {
    GuiBackend::retire_texture(texture_);
}

ImTextureID Image::id() const {
    return std::bit_cast<ImTextureID>(std::uintptr_t{texture_});
}

}  // namespace scree
