#include "app/window/gui.hpp"

#include <glad/gl.h>
// GLAD has to come first.
#include <GLFW/glfw3.h>
#include <backends/imgui_impl_glfw.h>
#include <backends/imgui_impl_opengl3.h>
#include <imgui_internal.h>

#include <algorithm>
#include <cstring>
#include <utility>

#include "scree/base/embedded.hpp"
#include "scree/platform/system.hpp"
#include "scree/render/gl.hpp"
#include "scree/render/renderer.hpp"

namespace scree {
namespace {

constexpr ImGuiWindowFlags fixed_window = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                                          ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoSavedSettings |
                                          ImGuiWindowFlags_NoNavFocus | ImGuiWindowFlags_NoFocusOnAppearing;

/// The flags of the panels along the window's edges. The renderer has already filled in their background.
constexpr ImGuiWindowFlags docked_window =
    ImGuiWindowFlags_NoBringToFrontOnFocus | ImGuiWindowFlags_NoBackground;

std::vector<GLuint>& retired_textures() {
    static std::vector<GLuint> textures;
    return textures;
}

ImGuiStyle theme() {
    ImGuiStyle style;
    ImGui::StyleColorsDark(&style);
    style.WindowPadding = {10, 8};
    style.FramePadding = {8, 4};
    style.ItemSpacing = {5, 5};
    style.WindowBorderSize = 0;
    style.GrabMinSize = 6;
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
    paint({ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive, ImGuiCol_CheckMark, ImGuiCol_PlotHistogram},
          accent_color);
    return style;
}

void add_font(std::string_view path, float pixels, const ImWchar* ranges, ImFontConfig config) {
    const std::string_view font = embedded_file(path);
    void* copy = ImGui::MemAlloc(font.size());  // the atlas frees it
    std::memcpy(copy, font.data(), font.size());
    ImGui::GetIO().Fonts->AddFontFromMemoryTTF(copy, static_cast<int>(font.size()), pixels, &config, ranges);
}

/// Adds two fonts: the first for text and icons, and the second for headings.
void add_fonts(float scale) {
    // This range has every letter of the font, up to the private-use codes that the icons take.
    static constexpr std::array<ImWchar, 3> letters{0x20, 0xD7FF, 0};
    static constexpr std::array<ImWchar, 3> icons{0xF000, 0xF2E0, 0};
    ImFontConfig config;
    config.OversampleH = 2;
    add_font("fonts/Inter-Medium", std::round(16 * scale), letters.data(), config);
    ImFontConfig merged;
    merged.MergeMode = merged.PixelSnapH = true;
    merged.OversampleH = 1;
    add_font("fonts/fontawesome-webfont", std::round(14 * scale), icons.data(), merged);
    add_font("fonts/Inter-Medium", std::round(20 * scale), letters.data(), config);
}

}  // namespace

Gui::Gui(const Window& window) : window_(window) {
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    const GLFWkeyfun on_key = glfwSetKeyCallback(window.handle(), nullptr);
    const GLFWcharfun on_character = glfwSetCharCallback(window.handle(), nullptr);
    ImGui_ImplGlfw_InitForOpenGL(window.handle(), true);
    // The window keeps its own key callbacks. ImGui gets keys through `send_key`, in step with the game.
    glfwSetKeyCallback(window.handle(), on_key);
    glfwSetCharCallback(window.handle(), on_character);
    ImGui_ImplOpenGL3_Init(platform::is_browser() ? "#version 300 es" : gl::language());
    ImGui_ImplOpenGL3_CreateDeviceObjects();
    restyle();
}

Gui::~Gui() {
    retired_textures().clear();
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
}

void Gui::restyle() {
    content_scale_ = window_.content_scale();
    scale_ = content_scale_ / window_.pixel_ratio();
    ImGui::GetStyle() = theme();
    ImGui::GetStyle().ScaleAllSizes(scale_);
    ImGui::GetIO().Fonts->Clear();
    add_fonts(content_scale_);
    ImGui::GetIO().FontGlobalScale = 1 / window_.pixel_ratio();
    ImGui_ImplOpenGL3_DestroyFontsTexture();
    ImGui_ImplOpenGL3_CreateFontsTexture();
}

void Gui::begin_frame() {
    if (window_.content_scale() != content_scale_) restyle();
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplGlfw_NewFrame();
    ImGui::NewFrame();
    popup_open_ = ImGui::IsPopupOpen(nullptr, ImGuiPopupFlags_AnyPopup);
}

void Gui::send_key(const KeyChanged& event) const {
    // Tab belongs to the palette; ImGui would take it to start typing in the next field.
    if (const std::optional<RawKey>& raw = event.raw; raw && raw->key != GLFW_KEY_TAB)
        ImGui_ImplGlfw_KeyCallback(window_.handle(), raw->key, raw->scancode, raw->action, raw->modifiers);
    if (event.typed != 0 && is_typing_) ImGui::GetIO().AddInputCharacter(event.typed);
}

void Gui::retire_texture(unsigned texture) {
    retired_textures().push_back(texture);
}

void Gui::end_frame() {
    ImGui::Render();
    panels_ = std::exchange(next_panels_, {});
    is_typing_ = ImGui::GetActiveID() != 0 && ImGui::GetInputTextState(ImGui::GetActiveID()) != nullptr;
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
    for (const GLuint texture : std::exchange(retired_textures(), {})) glDeleteTextures(1, &texture);
}

void Gui::begin_panel(const char* name, Vec2 position, Vec2 size, Vec2 pivot) {
    begin(name, position, size, pivot, docked_window);
}

void Gui::begin_card(const char* name, Vec2 position, Vec2 size, Vec2 pivot) {
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, scaled(8));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 1);
    begin(name, position, size, pivot, 0);
    ImGui::PopStyleVar(2);
}

float Gui::begin_bar(const char* name, Vec2 position, float width, float pivot) {
    const float height = ImGui::GetFrameHeight() + scaled(10);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {scaled(8), scaled(5)});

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
    ImGui::PopStyleVar();
    next_panels_.push_back(
        Rect::sized(to_pixels(vec(ImGui::GetWindowPos())), to_pixels(vec(ImGui::GetWindowSize()))));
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

bool Gui::covers(Vec2 pixel) const {
    return popup_open_ ||
           std::ranges::any_of(panels_, [&](Rect panel) { return panel.contains(cell_at(pixel)); });
}

Vec2 Gui::size() {
    return vec(ImGui::GetIO().DisplaySize);
}

void text(std::string_view words) {
    ImGui::TextUnformatted(truncated_for_display(words).c_str());
}

void dim_text(std::string_view words) {
    colored_text(words, ImGui::GetColorU32(ImGuiCol_TextDisabled));
}

void wrapped_dim_text(std::string_view words) {
    ImGui::PushTextWrapPos();
    dim_text(words);
    ImGui::PopTextWrapPos();
}

void heading(std::string_view words) {
    ImGui::PushFont(ImGui::GetIO().Fonts->Fonts.back());
    text(words);
    ImGui::PopFont();
}

void colored_text(std::string_view words, ImU32 color) {
    ImGui::PushStyleColor(ImGuiCol_Text, color);
    text(words);
    ImGui::PopStyleColor();
}

void tooltip(std::string_view words) {
    if (!ImGui::IsItemHovered()) return;
    ImGui::BeginTooltip();
    text(words);
    ImGui::EndTooltip();
}

}  // namespace scree
