#pragma once

#include "app/window/window.hpp"

namespace scree {

/// The link from Dear ImGui to a window's keys, clipboard and OpenGL context. A `Gui` must outlive it.
class GuiBackend {
public:
    explicit GuiBackend(const Window& window);
    ~GuiBackend();
    GuiBackend(const GuiBackend&) = delete;
    GuiBackend& operator=(const GuiBackend&) = delete;

    /// Call this between `Gui::prepare` and `Gui::begin_frame`.
    static void begin_frame(bool has_new_fonts);
    /// Draws the frame that `Gui::end_frame` has finished.
    static void render();

    /// Passes a key event to ImGui. ImGui sees only the state of the keys at the start of a frame, so each
    /// event that matters needs a frame of its own.
    void send_key(const KeyChanged& event, bool is_typing) const;

    /// Deletes a texture once the frame has been drawn, because a panel may already have used it.
    static void retire_texture(unsigned texture);

private:
    const Window& window_;
};

}  // namespace scree
