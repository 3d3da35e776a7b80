#pragma once

#include <imgui.h>

#include <string_view>
#include <vector>

#include "app/display_text.hpp"
#include "app/window/window.hpp"
#include "scree/world/material.hpp"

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

    /// Hands ImGui a key. It sees only how keys stand when a frame begins, so each that matters needs a frame.
    void send_key(const KeyChanged& event) const;

    /// Deletes it once the frame is drawn, since a panel may have used it already.
    static void retire_texture(unsigned texture);

    /// Opens an ImGui window that takes clicks; close it with ImGui::End. `pivot` is the point of it that
    /// goes at `position`, as shares of its size. A size of 0 fits the contents.
    void begin_panel(const char* name, Vec2 position, Vec2 size, Vec2 pivot = {});
    /// The same, for one that floats over the world.
    void begin_card(const char* name, Vec2 position, Vec2 size, Vec2 pivot);
    /// The same, for one row of buttons. Returns its height.
    float begin_bar(const char* name, Vec2 position, float width, float pivot);
    /// The same, for one that clicks go through.
    static void begin_overlay(const char* name, Vec2 position, Vec2 pivot);
    /// Draws the window that is open over all others, dialogs too.
    static void bring_to_front();

    /// ImGui learns where the pointer is a frame late, which would let a quick click on a panel paint.
    bool covers(Vec2 pixel) const;
    bool is_typing() const { return is_typing_; }

    /// A length on an ordinary display, in ImGui's units.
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
    std::vector<Rect> panels_;  ///< of the last whole frame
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

// These never read their text as a format, and show only that part, so a player's words are safe in them.
void text(std::string_view words);
void dim_text(std::string_view words);
void wrapped_dim_text(std::string_view words);
void colored_text(std::string_view words, ImU32 color);
void heading(std::string_view words);
/// Shows while the pointer is over the last item.
void tooltip(std::string_view words);

}  // namespace scree
