#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include "app/panels/touch_bars.hpp"
#include "app/window/icons.hpp"

namespace scree {
namespace {

struct PadKey {
    int key = 0;
    const char* symbol = "";
    const char* name = "";
};

/// Draws a row of keys, which the world shows through. `pivot` is 0 at the left of the screen, and 1 at the
/// right. Returns the row's height.
float draw_keys(Gui& gui, const UiState& ui, std::span<const PadKey> keys, Vec2 position, float pivot) {
    const float side = std::ceil(gui.scaled(58));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
    gui.begin_panel(keys.front().name, position, {side * static_cast<float>(keys.size()), side}, {pivot, 1});
    ImGui::PopStyleVar();
    for (const PadKey& key : keys) {
        blank_button(key.name, {side, side});
        gui.last_control().key = key.key;
        const Vec2 middle = vec(ImGui::GetItemRectMin()) + Vec2{side, side} * 0.5F;
        ImDrawList& canvas = *ImGui::GetWindowDrawList();
        canvas.AddCircleFilled(
            im(middle), side * 0.46F,
            ui.pad_keys.contains(key.key) ? with_opacity(accent_color, 0.7F) : IM_COL32(36, 39, 48, 150));
        canvas.AddCircle(im(middle), side * 0.46F, IM_COL32(255, 255, 255, 70));
        canvas.AddText(im(middle - vec(ImGui::CalcTextSize(key.symbol)) * 0.5F),
                       ImGui::GetColorU32(ImGuiCol_Text), key.symbol);
        ImGui::SameLine(0, 0);
    }
    ImGui::End();
    return side;
}

}  // namespace

void draw_pad(Gui& gui, const World& world, PersonId person, const UiState& ui, bool is_nudging,
              FreeArea& space) {
    constexpr std::array across{PadKey{GLFW_KEY_LEFT, icon::back, "Left"},
                                PadKey{GLFW_KEY_RIGHT, icon::right, "Right"}};
    constexpr std::array upright{PadKey{GLFW_KEY_DOWN, icon::down, "Down"},
                                 PadKey{GLFW_KEY_UP, icon::up, "Up"}};
    constexpr std::array hands{PadKey{GLFW_KEY_0, icon::fill, "Spray"},
                               PadKey{GLFW_KEY_ENTER, icon::grab, "Pick up, or throw"}};
    constexpr std::array modifier{PadKey{GLFW_KEY_LEFT_SHIFT, "Shift", "Shift"}};
    const auto takes_shift = [](const Joint& joint) { return joint.settings.keys > Keys::UpDown; };

    const float margin = gui.scaled(6);
    const Vec2 left{space.first.x + margin, space.last.y - margin};
    const Vec2 right{space.last.x - margin, left.y};
    draw_keys(gui, ui, across, left, 0);
    const Vec2 row{0, draw_keys(gui, ui, upright, right, 1)};
    space.last.y -= row.y + margin;
    if (is_nudging) return;
    if (world.player(person) != nullptr) draw_keys(gui, ui, hands, right - row, 1);
    if (std::ranges::any_of(world.joints, takes_shift)) draw_keys(gui, ui, modifier, left - row, 0);
}

}  // namespace scree
