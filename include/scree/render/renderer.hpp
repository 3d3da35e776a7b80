#pragma once

#include <memory>

#include "scree/render/camera.hpp"
#include "scree/world/world.hpp"

namespace scree {

/// Draws a world. It needs a current OpenGL 3.3 context for as long as it lives.
class Renderer {
public:
    Renderer();
    ~Renderer();
    Renderer(const Renderer&) = delete;
    Renderer& operator=(const Renderer&) = delete;

    /// To be called when the next world drawn is not the last one.
    void forget_world();
    void draw(const World& world, const Camera& camera, Point framebuffer_size);
    int chunks_uploaded() const { return chunks_uploaded_; }

private:
    class Passes;

    std::unique_ptr<Passes> passes_;
    int chunks_uploaded_ = 0;
};

}  // namespace scree
