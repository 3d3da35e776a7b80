#include "app/gui.hpp"

#include <backends/imgui_impl_glfw.h>
#include <backends/imgui_impl_opengl3.h>

#include <algorithm>
#include <cstring>

#include "scree/base/embedded.hpp"

namespace scree {
namespace {

constexpr ImGuiWindowFlags fixed_window = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                                          ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoSavedSettings |
                                          ImGuiWindowFlags_NoNav | ImGuiWindowFlags_NoFocusOnAppearing;

ImGuiStyle theme() {
    ImGuiStyle style;
    ImGui::StyleColorsDark(&style);
    style.WindowPadding = {10, 8};
    style.FramePadding = {8, 4};
    style.ItemSpacing = {5, 5};
    style.WindowBorderSize = 0;
    style.ScrollbarSize = 9;
    style.FrameRounding = style.GrabRounding = style.PopupRounding = 4;
    const auto paint = [&](std::initializer_list<ImGuiCol> parts, ImU32 color) {
        for (const ImGuiCol part : parts) style.Colors[part] = ImGui::ColorConvertU32ToFloat4(color);
    };
    paint({ImGuiCol_Text}, IM_COL32(226, 228, 233, 255));
    paint({ImGuiCol_TextDisabled}, IM_COL32(140, 146, 160, 255));
    paint({ImGuiCol_WindowBg, ImGuiCol_ScrollbarBg}, IM_COL32(26, 28, 35, 255));
    paint({ImGuiCol_PopupBg}, IM_COL32(36, 39, 48, 255));
    paint({ImGuiCol_Button, ImGuiCol_FrameBg, ImGuiCol_Separator, ImGuiCol_Border}, IM_COL32(46, 50, 62, 255));
    paint({ImGuiCol_ButtonHovered, ImGuiCol_FrameBgHovered, ImGuiCol_HeaderHovered, ImGuiCol_Header},
          IM_COL32(62, 67, 83, 255));
    paint({ImGuiCol_ButtonActive, ImGuiCol_FrameBgActive, ImGuiCol_HeaderActive}, IM_COL32(78, 84, 104, 255));
    paint({ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive, ImGuiCol_CheckMark, ImGuiCol_PlotHistogram},
          accent_color);
    return style;
}

void add_font(float pixels) {
    // Latin, Greek and Cyrillic.
    static constexpr std::array<ImWchar, 7> ranges{0x20, 0x17F, 0x370, 0x4FF, 0x2010, 0x2027, 0};
    const std::string_view font = embedded_file("fonts/Inter-Medium");
    void* copy = ImGui::MemAlloc(font.size());  // the atlas frees it
    std::memcpy(copy, font.data(), font.size());
    ImGui::GetIO().Fonts->AddFontFromMemoryTTF(copy, static_cast<int>(font.size()), pixels, nullptr,
                                               ranges.data());
}

}  // namespace

Gui::Gui(const Window& window) : window_(window) {
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGui_ImplGlfw_InitForOpenGL(window.handle(), true);
    ImGui_ImplOpenGL3_Init("#version 330 core");
    ImGui_ImplOpenGL3_CreateDeviceObjects();
    restyle();
}

Gui::~Gui() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
}

void Gui::restyle() {
    constexpr float font_size = 15;
    content_scale_ = window_.content_scale();
    scale_ = content_scale_ / window_.pixel_ratio();
    ImGui::GetStyle() = theme();
    ImGui::GetStyle().ScaleAllSizes(scale_);
    ImGui::GetIO().Fonts->Clear();
    add_font(std::round(font_size * content_scale_));
    ImGui::GetIO().FontGlobalScale = 1 / window_.pixel_ratio();
    ImGui_ImplOpenGL3_DestroyFontsTexture();
    ImGui_ImplOpenGL3_CreateFontsTexture();
}

void Gui::begin_frame() {
    if (window_.content_scale() != content_scale_) restyle();
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplGlfw_NewFrame();
    ImGui::NewFrame();
    panels_.clear();
    popup_open_ = ImGui::IsPopupOpen(nullptr, ImGuiPopupFlags_AnyPopup);
}

void Gui::end_frame() {
    ImGui::Render();
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

void Gui::begin_panel(const char* name, Vec2 position, Vec2 size, Vec2 pivot) {
    ImGui::SetNextWindowPos(im(position), ImGuiCond_Always, im(pivot));
    ImGui::SetNextWindowSize(im(size));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowMinSize, {1, 1});
    ImGui::Begin(name, nullptr, fixed_window);
    ImGui::PopStyleVar();
    panels_.push_back(
        Rect::sized(to_pixels(vec(ImGui::GetWindowPos())), to_pixels(vec(ImGui::GetWindowSize()))));
}

void Gui::begin_overlay(const char* name, Vec2 position, Vec2 pivot) {
    ImGui::SetNextWindowPos(im(position), ImGuiCond_Always, im(pivot));
    ImGui::SetNextWindowBgAlpha(0.88F);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, ImGui::GetStyle().PopupRounding);
    ImGui::Begin(name, nullptr, fixed_window | ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_AlwaysAutoResize);
    ImGui::PopStyleVar();
}

bool Gui::covers(Vec2 pixel) const {
    return popup_open_ ||
           std::ranges::any_of(panels_, [&](Rect panel) { return panel.contains(cell_at(pixel)); });
}

Vec2 Gui::size() {
    return vec(ImGui::GetIO().DisplaySize);
}

void text(std::string_view words) {
    ImGui::TextUnformatted(words.data(), words.data() + words.size());
}

void dim_text(std::string_view words) {
    ImGui::PushStyleColor(ImGuiCol_Text, ImGui::GetColorU32(ImGuiCol_TextDisabled));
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
