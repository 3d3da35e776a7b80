#pragma once

#include <imgui.h>

#include <deque>
#include <vector>

#include "scree/app/events.hpp"
#include "scree/app/screen.hpp"
#include "scree/files/settings.hpp"
#include "scree/world/materials/material.hpp"

namespace scree {

/// Dear ImGui with Scree's look, its pointer, and a record of where its panels and controls are. It needs no
/// window: `GuiBackend` connects it to one.
class Gui {
public:
    /// The side of the smallest control in the touch layout, in pixels of an ordinary display.
    static constexpr float finger_size = 44;

    /// What shows while the pointer is over a control.
    enum class Hover : std::uint8_t {
        Mouse,
        Silent,  ///< No tooltip shows, because a finger is only passing.
        Finger,  ///< A tooltip shows, clear of the finger.
    };

    Gui();
    ~Gui();
    Gui(const Gui&) = delete;
    Gui& operator=(const Gui&) = delete;

    /// The object that owns ImGui's current context.
    static Gui& current();

    /// Adapts the sizes and the fonts to a screen. Returns whether the fonts have changed.
    bool prepare(const Screen& screen, bool is_touch_layout);
    void begin_frame();
    void end_frame();

    // ImGui sees one state of the pointer in each frame, so these queue their changes, and each press and
    // release gets a frame of its own. Positions are in framebuffer pixels.
    void move_pointer(Vec2 pixel, Hover hover = Hover::Mouse);
    void press(Button button, bool down);
    void leave();
    void turn_wheel(float notches) { wheel_ += notches; }
    /// Drags the contents of the list at a place down by some pixels.
    void scroll_at(Vec2 pixel, float pixels) const;
    bool has_queued_input() const { return !pointer_queue_.empty(); }

    bool is_typing() const { return entry_.has_value(); }
    bool is_typing_code() const { return entry_ && entry_->line_height > 0; }
    const std::optional<TextEntry>& text_entry() const { return entry_; }
    /// Replaces the text of the field that has the focus.
    void set_text(const std::string& text);
    void stop_typing();

    /// Opens an ImGui window that takes clicks; end it with ImGui::End. `pivot` is the point of the window that
    /// goes at `position`, as fractions of its size. A height of 0 fits the contents.
    void begin_panel(const char* name, Vec2 position, Vec2 size, Vec2 pivot = {});
    /// Like `begin_panel`, for a window that floats over the world. It scrolls if it would be higher than
    /// `tallest`.
    void begin_card(const char* name, Vec2 position, Vec2 size, Vec2 pivot, float tallest);
    /// Like `begin_panel`, for rows of buttons along the top or the bottom. Returns the bar's height.
    float begin_bar(const char* name, Vec2 position, float width, float pivot, int rows = 1);
    /// Like `begin_panel`, for a window that fits its contents, and that clicks pass through.
    static void begin_overlay(const char* name, Vec2 position, Vec2 pivot);
    /// Draws the current ImGui window over all others, including dialogs.
    static void bring_to_front();

    /// Records a control of the current ImGui window, between two corners. The caller may add to the record at
    /// once.
    Control& note_control(std::string label, Vec2 first, Vec2 last);
    /// Records the last item as a control.
    Control& note_item(std::string label);
    Control& last_control() { return next_controls_.back(); }
    /// Records where the text field with the focus is.
    void note_text_field(bool is_number);
    void note_code_field();
    /// In a browser, an element of the page lies over the field that has the focus. These pass on how far that
    /// has been scrolled, from framebuffer pixels to ImGui's units.
    void set_page_scroll(float pixels) { page_scroll_ = pixels / screen_.pixel_ratio; }
    std::optional<float> page_scroll() const { return page_scroll_; }
    static ImFont* code_font() { return ImGui::GetIO().Fonts->Fonts[1]; }
    /// The controls of the last complete frame.
    const std::vector<Control>& controls() const { return controls_; }
    /// The control that a click on a pixel would reach, or null.
    const Control* control_at(Vec2 pixel) const;
    /// Whether a panel covers a pixel. ImGui's own answer comes a frame late, which would let a quick click on
    /// a panel paint the world.
    bool covers(Vec2 pixel) const;

    bool is_touch_layout() const { return is_touch_layout_; }
    bool is_touched() const { return screen_.is_touched; }
    Hover hover() const { return pointer_.hover; }

    /// These two convert a length in pixels of an ordinary display to ImGui's units, and to framebuffer pixels.
    float scaled(float length) const { return pixels(length) / screen_.pixel_ratio; }
    float pixels(float length) const { return length * screen_.content_scale; }
    Vec2 from_pixels(Vec2 pixel) const { return pixel * (1 / screen_.pixel_ratio); }
    Point to_pixels(Vec2 position) const { return cell_at(position * screen_.pixel_ratio); }
    static Vec2 size();

private:
    struct PointerState {
        Vec2 position{-FLT_MAX, -FLT_MAX};  ///< ImGui takes this value for no pointer at all.
        std::array<bool, 3> buttons{};
        Hover hover = Hover::Mouse;
    };

    void begin(const char* name, Vec2 position, Vec2 size, Vec2 pivot, ImGuiWindowFlags flags);
    PointerState& queue_pointer_state();
    Rect box_of(Vec2 first, Vec2 last) const {
        return Rect::sized(to_pixels(first), to_pixels(last - first + Vec2{0.01F, 0.01F}));
    }

    Screen screen_{.content_scale = 0};
    bool is_touch_layout_ = false;
    PointerState pointer_;
    std::deque<PointerState> pointer_queue_;
    float wheel_ = 0;

    // Each of these three is from the last complete frame, and has a twin that the present frame fills in.
    std::vector<Rect> panels_;
    std::vector<Control> controls_;
    std::optional<TextEntry> entry_;
    std::vector<Rect> next_panels_;
    std::vector<Control> next_controls_;
    TextEntry next_entry_;
    std::optional<float> page_scroll_;
    bool popup_open_ = false;
    bool stops_typing_ = false;
};

/// Whether a screen gets the layout for touch. Unless the player has chosen, one that is worked with a finger
/// does, and so does one that is too small for the palette and the toolbar.
bool wants_touch_layout(const Screen& screen, LayoutChoice choice);

inline ImVec2 im(Vec2 v) {
    return {v.x, v.y};
}

inline Vec2 vec(ImVec2 v) {
    return {v.x, v.y};
}

inline ImU32 im(Color color) {
    return IM_COL32(color.red, color.green, color.blue, 255);
}

/// Returns a color with its opacity set to a share from 0 to 1.
inline ImU32 with_opacity(ImU32 color, float share) {
    return (color & ~IM_COL32_A_MASK) | IM_COL32(0, 0, 0, static_cast<int>(255 * share));
}

inline constexpr ImU32 accent_color = IM_COL32(240, 190, 100, 255);
inline constexpr ImU32 chosen_color = IM_COL32(66, 57, 42, 255);
inline constexpr ImU32 success_color = IM_COL32(120, 220, 140, 255);
inline constexpr ImU32 error_color = IM_COL32(255, 140, 125, 255);

}  // namespace scree
