#include "app/window/gui.hpp"

#include <imgui_internal.h>

#include <algorithm>
#include <cassert>
#include <cstring>
#include <utility>

#include "scree/base/embedded.hpp"
#include "scree/render/renderer.hpp"

namespace scree {
namespace {

constexpr ImGuiWindowFlags fixed_window = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                                          ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoSavedSettings |
                                          ImGuiWindowFlags_NoNavFocus | ImGuiWindowFlags_NoFocusOnAppearing;

/// The flags of the panels along the window's edges. The renderer has already filled in their background.
constexpr ImGuiWindowFlags docked_window =
    ImGuiWindowFlags_NoBringToFrontOnFocus | ImGuiWindowFlags_NoBackground;

constexpr float font_size = 16;

ImGuiStyle theme(bool is_touch_layout) {
    ImGuiStyle style;
    ImGui::StyleColorsDark(&style);
    style.WindowPadding = {10, 8};
    style.FramePadding = {8, 4};
    if (is_touch_layout) style.FramePadding = {12, (Gui::finger_size - font_size) / 2};
    style.ItemSpacing = {5, 5};
    style.SelectableTextAlign = {0, 0.5F};
    style.WindowBorderSize = 0;
    style.GrabMinSize = is_touch_layout ? 12 : 6;
    style.ScrollbarSize = 9;
    style.FrameRounding = style.GrabRounding = style.PopupRounding = 4;
    const auto paint = [&](std::initializer_list<ImGuiCol> parts, ImU32 color) {
        for (const ImGuiCol part : parts) style.Colors[part] = ImGui::ColorConvertU32ToFloat4(color);
    };
    paint({ImGuiCol_Text}, IM_COL32(226, 228, 233, 255));
    paint({ImGuiCol_TextDisabled}, IM_COL32(140, 146, 160, 255));
    paint({ImGuiCol_WindowBg, ImGuiCol_ScrollbarBg}, im(surround_color));
    paint({ImGuiCol_PopupBg}, IM_COL32(36, 39, 48, 255));
    paint({ImGuiCol_Button, ImGuiCol_FrameBg, ImGuiCol_Separator, ImGuiCol_Border}, IM_COL32(46, 50, 62, 255));
    paint({ImGuiCol_ButtonHovered, ImGuiCol_FrameBgHovered, ImGuiCol_HeaderHovered, ImGuiCol_Header},
          IM_COL32(62, 67, 83, 255));
    paint({ImGuiCol_ButtonActive, ImGuiCol_FrameBgActive, ImGuiCol_HeaderActive}, IM_COL32(78, 84, 104, 255));
    paint({ImGuiCol_TextSelectedBg}, IM_COL32(240, 190, 100, 80));
    // A slider's words are drawn over its grab, and must stay legible there.
    paint({ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive}, with_opacity(accent_color, 0.55F));
    paint({ImGuiCol_CheckMark, ImGuiCol_PlotHistogram}, accent_color);
    return style;
}

void add_font(std::string_view path, float pixels, const ImWchar* ranges, ImFontConfig config) {
    const std::string_view font = embedded_file(path);
    void* copy = ImGui::MemAlloc(font.size());  // the atlas frees it
    std::memcpy(copy, font.data(), font.size());
    ImGui::GetIO().Fonts->AddFontFromMemoryTTF(copy, static_cast<int>(font.size()), pixels, &config, ranges);
}

/// Adds three fonts: the first for text and icons, the second for code, and the last for headings.
void add_fonts(float scale) {
    // This range has every letter of the font, up to the private-use codes that the icons take.
    static constexpr std::array<ImWchar, 3> letters{0x20, 0xD7FF, 0};
    static constexpr std::array<ImWchar, 3> icons{0xF000, 0xF2E0, 0};
    ImFontConfig config;
    // Oversampling shows nothing on a dense screen, and would make the atlas too large for a phone.
    config.OversampleH = scale < 2 ? 2 : 1;
    add_font("fonts/Inter-Medium", std::round(font_size * scale), letters.data(), config);
    ImFontConfig merged;
    merged.MergeMode = merged.PixelSnapH = true;
    merged.OversampleH = 1;
    add_font("fonts/fontawesome-webfont", std::round(14 * scale), icons.data(), merged);
    add_font("fonts/Inconsolata", std::round(font_size * scale), letters.data(), config);
    // The font for code lacks Greek and Cyrillic.
    static constexpr std::array<ImWchar, 5> other_letters{0x370, 0x52F, 0x2026, 0x2026, 0};
    add_font("fonts/Inter-Medium", std::round(font_size * scale), other_letters.data(), merged);
    add_font("fonts/Inter-Medium", std::round(20 * scale), letters.data(), config);
}

/// The frontmost ImGui window that takes clicks at a point, or null.
ImGuiWindow* window_at(Vec2 point) {
    const ImVector<ImGuiWindow*>& windows = ImGui::GetCurrentContext()->Windows;
    for (int index = windows.Size - 1; index >= 0; --index) {
        ImGuiWindow* window = windows[index];
        if (window->Active && !window->Hidden && (window->Flags & ImGuiWindowFlags_NoMouseInputs) == 0 &&
            window->OuterRectClipped.Contains(im(point)))
            return window;
    }
    return nullptr;
}

/// The window itself if it scrolls up and down, or else the nearest one around it that does, or null.
ImGuiWindow* scrolling_window(ImGuiWindow* window) {
    while (window != nullptr && window->ScrollMax.y <= 0)
        window = (window->Flags & ImGuiWindowFlags_ChildWindow) != 0 ? window->ParentWindow : nullptr;
    return window;
}

}  // namespace

bool wants_touch_layout(const Screen& screen, LayoutChoice choice) {
    constexpr Vec2 smallest_desktop{700, 480};
    const Vec2 size = to_vec(screen.size) * (1 / screen.content_scale);
    if (choice != LayoutChoice::Automatic) return choice == LayoutChoice::Touch;
    return screen.is_touched || size.x < smallest_desktop.x || size.y < smallest_desktop.y;
}

Gui::Gui() {
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGui::GetIO().UserData = this;
}

Gui::~Gui() {
    ImGui::DestroyContext();
}

Gui& Gui::current() {
    return *static_cast<Gui*>(ImGui::GetIO().UserData);
}

bool Gui::prepare(const Screen& screen, bool is_touch_layout) {
    ImGuiIO& io = ImGui::GetIO();
    const bool has_new_fonts = std::exchange(screen_, screen).content_scale != screen.content_scale;
    is_touch_layout_ = is_touch_layout;
    io.DisplaySize = im(from_pixels(to_vec(screen.size)));
    io.FontGlobalScale = 1 / screen.pixel_ratio;
    io.ConfigDragClickToInputText = is_touch_layout;
    ImGuiStyle& style = ImGui::GetStyle() = theme(is_touch_layout);
    style.ScaleAllSizes(scaled(1));
    // Scaling rounds down, which would leave a control a little smaller than a finger.
    if (is_touch_layout)
        style.FramePadding.y =
            std::ceil((scaled(finger_size) - std::round(pixels(font_size)) / screen.pixel_ratio) / 2);
    if (!has_new_fonts) return false;
    io.Fonts->Clear();
    add_fonts(screen.content_scale);
    io.Fonts->Build();
    return true;
}

void Gui::begin_frame() {
    // Moves are merged, but a press or a release ends the frame's share of the queue.
    for (bool is_first = true; !pointer_queue_.empty(); is_first = false) {
        const bool is_click = pointer_queue_.front().buttons != pointer_.buttons;
        if (is_click && !is_first) break;
        pointer_ = pointer_queue_.front();
        pointer_queue_.pop_front();
        if (is_click) break;
    }
    ImGuiIO& io = ImGui::GetIO();
    io.MousePos = im(pointer_.position);
    std::ranges::copy(pointer_.buttons, std::begin(io.MouseDown));
    io.MouseWheel = std::exchange(wheel_, 0);
    ImGui::NewFrame();
    // The field notices that it has lost the focus only if that happens within a frame.
    if (std::exchange(stops_typing_, false)) ImGui::ClearActiveID();
    popup_open_ = ImGui::IsPopupOpen(nullptr, ImGuiPopupFlags_AnyPopup);
}

void Gui::end_frame() {
    ImGui::Render();
    panels_ = std::exchange(next_panels_, {});
    controls_ = std::exchange(next_controls_, {});
    entry_.reset();
    const ImGuiID id = ImGui::GetActiveID();
    if (const ImGuiInputTextState* field = id != 0 ? ImGui::GetInputTextState(id) : nullptr)
        entry_ = {id, next_entry_.box, field->TextA.empty() ? "" : field->TextA.Data, next_entry_.is_number,
                  next_entry_.line_height};
    if (!entry_) page_scroll_.reset();
}

Gui::PointerState& Gui::queue_pointer_state() {
    pointer_queue_.push_back(pointer_queue_.empty() ? pointer_ : PointerState(pointer_queue_.back()));
    return pointer_queue_.back();
}

void Gui::move_pointer(Vec2 pixel, Hover hover) {
    PointerState& state = queue_pointer_state();
    state.position = from_pixels(pixel);
    state.hover = hover;
}

void Gui::press(Button button, bool down) {
    queue_pointer_state().buttons.at(static_cast<std::size_t>(button)) = down;
}

void Gui::leave() {
    PointerState& state = queue_pointer_state();
    if (state.buttons == PointerState().buttons) state.position = PointerState().position;
}

void Gui::scroll_at(Vec2 pixel, float pixels) const {
    if (ImGuiWindow* window = scrolling_window(window_at(from_pixels(pixel)))) {
        // The target is where an earlier call has asked the list to be in the next frame.
        const float from = window->ScrollTarget.y < FLT_MAX ? window->ScrollTarget.y : window->Scroll.y;
        ImGui::SetScrollY(window, std::round(from - pixels / screen_.pixel_ratio));
    }
}

void Gui::set_text(const std::string& text) {
    ImGuiInputTextState* field = entry_ ? ImGui::GetInputTextState(entry_->id) : nullptr;
    if (field == nullptr) return;
    field->ClearText();
    ImGuiIO& io = ImGui::GetIO();
    io.ClearInputKeys();
    io.InputQueueCharacters.resize(0);
    io.AddInputCharactersUTF8(text.c_str());
}

void Gui::stop_typing() {
    if (std::exchange(entry_, std::nullopt)) stops_typing_ = true;
}

void Gui::begin_panel(const char* name, Vec2 position, Vec2 size, Vec2 pivot) {
    begin(name, position, size, pivot, docked_window);
}

void Gui::begin_card(const char* name, Vec2 position, Vec2 size, Vec2 pivot, float tallest) {
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, scaled(8));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 1);
    ImGui::SetNextWindowSizeConstraints({}, {FLT_MAX, tallest});
    begin(name, position, size, pivot, 0);
    ImGui::PopStyleVar(2);
}

float Gui::begin_bar(const char* name, Vec2 position, float width, float pivot, int rows) {
    const Vec2 padding = is_touch_layout_ ? Vec2{scaled(4), scaled(2)} : Vec2{scaled(8), scaled(5)};
    const float height = ImGui::GetFrameHeightWithSpacing() * static_cast<float>(rows) -
                         ImGui::GetStyle().ItemSpacing.y + 2 * padding.y;
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, im(padding));
    begin(name, position, {width, height}, {0, pivot}, docked_window | ImGuiWindowFlags_NoScrollbar);
    const float edge = position.y + height * (1 - 2 * pivot) - 1 + pivot;
    ImGui::GetBackgroundDrawList()->AddLine({position.x, edge}, {position.x + width, edge},
                                            ImGui::GetColorU32(ImGuiCol_Separator));
    ImGui::PopStyleVar();
    return height;
}

void Gui::begin(const char* name, Vec2 position, Vec2 size, Vec2 pivot, ImGuiWindowFlags flags) {
    ImGui::SetNextWindowPos(im(position), ImGuiCond_Always, im(pivot));
    ImGui::SetNextWindowSize(im(size));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowMinSize, {1, 1});
    ImGui::Begin(name, nullptr, fixed_window | flags);
    // ImGui would silently merge two panels of one name.
    assert(ImGui::GetCurrentWindowRead()->BeginCount == 1);
    ImGui::PopStyleVar();
    next_panels_.push_back(
        box_of(vec(ImGui::GetWindowPos()), vec(ImGui::GetWindowPos()) + vec(ImGui::GetWindowSize())));
}

void Gui::begin_overlay(const char* name, Vec2 position, Vec2 pivot) {
    ImGui::SetNextWindowPos(im(position), ImGuiCond_Always, im(pivot));
    ImGui::SetNextWindowBgAlpha(0.88F);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, ImGui::GetStyle().PopupRounding);
    ImGui::Begin(name, nullptr, fixed_window | ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_AlwaysAutoResize);
    ImGui::PopStyleVar();
}

void Gui::bring_to_front() {
    ImGui::BringWindowToDisplayFront(ImGui::GetCurrentWindow());
}

Control& Gui::note_control(std::string label, Vec2 first, Vec2 last) {
    ImGuiWindow* window = ImGui::GetCurrentWindowRead();
    const Rect panel = window->IsFallbackWindow
                           ? Rect::sized({}, screen_.size)
                           : box_of(vec(window->InnerClipRect.Min), vec(window->InnerClipRect.Max));
    return next_controls_.emplace_back(Control{.label = std::move(label),
                                               .box = box_of(first, last),
                                               .panel = panel,
                                               .can_scroll = scrolling_window(window) != nullptr,
                                               .window = window->ID});
}

Control& Gui::note_item(std::string label) {
    return note_control(std::move(label), vec(ImGui::GetItemRectMin()), vec(ImGui::GetItemRectMax()));
}

void Gui::note_text_field(bool is_number) {
    next_entry_ = {.box = box_of(vec(ImGui::GetItemRectMin()), vec(ImGui::GetItemRectMax())),
                   .is_number = is_number};
}

void Gui::note_code_field() {
    note_text_field(false);
    next_entry_.line_height = ImGui::GetFontSize() * screen_.pixel_ratio;
}

const Control* Gui::control_at(Vec2 pixel) const {
    const ImGuiWindow* window = window_at(from_pixels(pixel));
    const auto found = std::find_if(controls_.rbegin(), controls_.rend(), [&](const Control& control) {
        return window != nullptr && control.window == window->ID && !control.is_caption &&
               control.box.contains(cell_at(pixel));
    });
    return found == controls_.rend() ? nullptr : &*found;
}

bool Gui::covers(Vec2 pixel) const {
    return popup_open_ ||
           std::ranges::any_of(panels_, [&](Rect panel) { return panel.contains(cell_at(pixel)); });
}

Vec2 Gui::size() {
    return vec(ImGui::GetIO().DisplaySize);
}

}  // namespace scree
