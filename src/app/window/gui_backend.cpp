#include "app/window/gui_backend.hpp"

#include <glad/gl.h>
// GLAD has to come first.
#include <GLFW/glfw3.h>
#include <backends/imgui_impl_glfw.h>
#include <backends/imgui_impl_opengl3.h>
#include <imgui.h>

#include <utility>

#include "scree/platform/system.hpp"
#include "scree/render/gl.hpp"

namespace scree {
namespace {

std::vector<GLuint>& retired_textures() {
    static std::vector<GLuint> textures;
    return textures;
}

}  // namespace

GuiBackend::GuiBackend(const Window& window) : window_(window) {
    // The window keeps its own callbacks, so that ImGui gets its input in step with the game.
    ImGui_ImplGlfw_InitForOpenGL(window.handle(), false);
    // The backend polls the mouse unless it has been told that the mouse is in the window.
    ImGui_ImplGlfw_CursorEnterCallback(window.handle(), 1);
    ImGui_ImplOpenGL3_Init(platform::is_browser() ? "#version 300 es" : gl::language());
    ImGui_ImplOpenGL3_CreateDeviceObjects();
}

GuiBackend::~GuiBackend() {
    retired_textures().clear();
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplGlfw_Shutdown();
}

void GuiBackend::begin_frame(bool has_new_fonts) {
    if (has_new_fonts) {
        ImGui_ImplOpenGL3_DestroyFontsTexture();
        ImGui_ImplOpenGL3_CreateFontsTexture();
    }
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplGlfw_NewFrame();
}

void GuiBackend::render() {
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
    for (const GLuint texture : std::exchange(retired_textures(), {})) glDeleteTextures(1, &texture);
}

void GuiBackend::send_key(const KeyChanged& event, bool is_typing) const {
    // Tab belongs to the palette; ImGui would take it to start typing in the next field.
    if (const std::optional<RawKey>& raw = event.raw; raw && raw->key != GLFW_KEY_TAB)
        ImGui_ImplGlfw_KeyCallback(window_.handle(), raw->key, raw->scancode, raw->action, raw->modifiers);
    if (event.typed != 0 && is_typing) ImGui::GetIO().AddInputCharacter(event.typed);
}

void GuiBackend::retire_texture(unsigned texture) {
    retired_textures().push_back(texture);
}

}  // namespace scree
