#pragma once

#include <imgui.h>

#include <string_view>
#include <vector>

#include "app/display_text.hpp"
#include "app/window/window.hpp"
#include "scree/world/materials/material.hpp"

namespace scree {

/// Dear ImGui, set up for one window, and a record of where its panels are.
class Gui {
public:
    explicit Gui(const Window& window);
    ~Gui();
    Gui(const Gui&) = delete;
    Gui& operator=(const Gui&) = delete;

    void begin_frame();
    void end_frame();

    /// Passes a key event to ImGui. ImGui sees only the state of the keys at the start of a frame, so each
    /// event that matters needs a frame of its own.
    void send_key(const KeyChanged& event) const;

    /// Deletes a texture once the frame has been drawn, because a panel may already have used it.
    static void retire_texture(unsigned texture);

    /// Opens an ImGui window that takes clicks; end it with ImGui::End. `pivot` is the point of the window that
    /// goes at `position`, as fractions of its size. A size of 0 fits the contents.
    void begin_panel(const char* name, Vec2 position, Vec2 size, Vec2 pivot = {});
    /// Like `begin_panel`, for a window that floats over the world.
    void begin_card(const char* name, Vec2 position, Vec2 size, Vec2 pivot);
    /// Like `begin_panel`, for one row of buttons. Returns the row's height.
    float begin_bar(const char* name, Vec2 position, float width, float pivot);
    /// Like `begin_panel`, for a window that clicks pass through.
    static void begin_overlay(const char* name, Vec2 position, Vec2 pivot);
    /// Draws the current ImGui window over all others, including dialogs.
    static void bring_to_front();

    /// Whether a panel covers a pixel. ImGui's own answer comes a frame late, which would let a quick click on
    /// a panel paint the world.
    bool covers(Vec2 pixel) const;
    bool is_typing() const { return is_typing_; }

    /// Converts a length in pixels of an ordinary display to ImGui's units.
    float scaled(float length) const { return length * scale_; }
    Vec2 from_pixels(Vec2 pixel) const { return pixel * (1 / window_.pixel_ratio()); }
    Point to_pixels(Vec2 position) const { return cell_at(position * window_.pixel_ratio()); }
    static Vec2 size();

private:
    void restyle();
    void begin(const char* name, Vec2 position, Vec2 size, Vec2 pivot, ImGuiWindowFlags flags);

    const Window& window_;
    float content_scale_ = 0;
    float scale_ = 1;
    std::vector<Rect> panels_;  ///< The panels of the last complete frame, in pixels.
    std::vector<Rect> next_panels_;
    bool popup_open_ = false;
    bool is_typing_ = false;
};

inline ImVec2 im(Vec2 v) {
    return {v.x, v.y};
}

inline Vec2 vec(ImVec2 v) {
    return {v.x, v.y};
}

inline ImU32 im(Color color) {
    return IM_COL32(color.red, color.green, color.blue, 255);
}

inline constexpr ImU32 accent_color = IM_COL32(240, 190, 100, 255);

inline constexpr ImU32 chosen_color = IM_COL32(66, 57, 42, 255);
inline constexpr ImU32 error_color = IM_COL32(255, 140, 125, 255);

// These functions never read their text as a format string, and they truncate it, so they are safe for a
// player's text.
void text(std::string_view words);
void dim_text(std::string_view words);
void wrapped_dim_text(std::string_view words);
void colored_text(std::string_view words, ImU32 color);
void heading(std::string_view words);
/// Shows a tooltip while the pointer is over the last item.
void tooltip(std::string_view words);

}  // namespace scree
