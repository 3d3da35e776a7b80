// What the window tells the player: notices, hints, and the offer of the world that was played last.
#include "app/overlays/overlays.hpp"
#include "app/window/icons.hpp"

namespace scree {

void draw_notices(const Gui& gui, const Notices& notices, const UiState& ui, const FreeArea& space) {
    if (notices.all().empty()) return;
    // At the top, notices lie low enough to clear the toolbar's tooltips. A dialog has its tabs there, so while
    // one is open they move to the bottom.
    const bool is_at_top = ui.dialog == Dialog::None;
    const float y = is_at_top ? space.first.y + gui.scaled(64) : space.last.y;
    Gui::begin_overlay("notices", {(space.first.x + space.last.x) / 2, y}, {0.5F, is_at_top ? 0.0F : 1.0F});
    Gui::bring_to_front();
    ImGui::PushTextWrapPos((space.last.x - space.first.x) * 0.7F);
    for (const Notices::Notice& notice : notices.all())
        colored_text(notice.text, notice.is_error ? error_color : ImGui::GetColorU32(ImGuiCol_Text));
    ImGui::PopTextWrapPos();
    ImGui::End();
}

void draw_resume_offer(Gui& gui, Opener& opener, UiState& ui, const FreeArea& space) {
    const Library::Entry offer = *opener.resume_offer();
    gui.begin_card("offer", {space.last.x - gui.scaled(12), space.first.y + gui.scaled(12)}, {}, {1, 0});
    if (primary_button("Continue where you left off")) opener.open_file(offer.file);
    tooltip("Opens " + offer.name);
    ImGui::SameLine();
    if (ImGui::Button("My worlds")) ui.dialog = Dialog::Open;
    key_tooltip("All that you have played", "Ctrl+O");
    ImGui::SameLine();
    if (flat_button(icon::close)) opener.dismiss_offer();
    key_tooltip("Not now", "Esc");
    ImGui::End();
}

bool HintOverlay::draw(const Gui& gui, const FreeArea& space) {
    constexpr std::array<std::pair<const char*, const char*>, hint_names.size()> hints{{
        {"Drag", "to paint, and right-drag to erase"},
        {"1 to 9", "or the palette picks a material"},
        {"Hold Backspace", "to run time backward"},
        {"Gallery", "has more worlds to try"},
    }};
    const auto is_used = [&](std::size_t index) { return hints_.is_used(static_cast<Hint>(index)); };
    const bool is_first = !opacities_;
    auto& opacities = is_first ? opacities_.emplace() : *opacities_;
    bool is_fading = false;
    for (std::size_t index = 0; index < hints.size(); ++index) {
        opacities[index] =
            is_used(index) ? std::max(0.0F, opacities[index] - std::min(ImGui::GetIO().DeltaTime, 0.05F)) : 1;
        is_fading = is_fading || (is_used(index) && opacities[index] > 0);
    }

    ImDrawList& canvas = *ImGui::GetBackgroundDrawList();
    Vec2 at{(space.first.x + space.last.x) / 2, space.first.y + (space.last.y - space.first.y) * 0.3F};
    for (std::size_t index = 0; index < hints.size(); ++index) {
        const auto& [input, does] = hints[index];
        const auto faded = [&](ImU32 color, float most) {
            return (color & ~IM_COL32_A_MASK) | IM_COL32(0, 0, 0, static_cast<int>(most * opacities[index]));
        };
        const Vec2 lead{ImGui::CalcTextSize(input).x + gui.scaled(5), 0};
        const Vec2 size = lead + vec(ImGui::CalcTextSize(does));
        const Vec2 corner = to_vec(cell_at(at - Vec2{size.x / 2, 0}));
        const Vec2 pad{gui.scaled(11), gui.scaled(4)};
        canvas.AddRectFilled(im(corner - pad), im(corner + size + pad), faded(IM_COL32(14, 16, 22, 0), 170),
                             size.y);
        canvas.AddText(im(corner), faded(accent_color, 255), input);
        canvas.AddText(im(corner + lead), faded(ImGui::GetColorU32(ImGuiCol_Text), 255), does);
        at.y += (size.y + gui.scaled(12)) * std::min(1.0F, 3 * opacities[index]);
    }
    return is_fading;
}

}  // namespace scree
