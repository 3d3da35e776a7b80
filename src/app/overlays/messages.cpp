// What the window tells the player: notices, hints, and the offer of the world that was played last.
#include "app/overlays/overlays.hpp"
#include "app/window/icons.hpp"

namespace scree {

void draw_notices(const Gui& gui, const Notices& notices, const UiState& ui, const FreeArea& space) {
    if (notices.all().empty()) return;
    // At the top, notices lie low enough to clear the toolbar's tooltips. A dialog has its tabs there, so while
    // one is open they move to the bottom.
    const bool is_at_top = ui.dialog == Dialog::None;
    const float y = is_at_top ? space.first.y + gui.scaled(gui.is_touch_layout() ? 4 : 64) : space.last.y;
    const bool is_narrow = space.is_narrow();
    Gui::begin_overlay("notices", {is_narrow ? Gui::size().x / 2 : (space.first.x + space.last.x) / 2, y},
                       {0.5F, is_at_top ? 0.0F : 1.0F});
    Gui::bring_to_front();
    ImGui::PushTextWrapPos(is_narrow ? std::min(Gui::size().x - gui.scaled(24), gui.scaled(480))
                                     : space.size().x * 0.7F);
    for (const Notices::Notice& notice : notices.all())
        colored_text(notice.text, notice.is_error ? error_color : ImGui::GetColorU32(ImGuiCol_Text));
    ImGui::PopTextWrapPos();
    ImGui::End();
}

void draw_readout(const Gui& gui, const std::string& status, const FreeArea& space) {
    if (status.empty()) return;
    Gui::begin_overlay("readout", {space.first.x + gui.scaled(4), space.last.y - gui.scaled(4)}, {0, 1});
    text(status);
    ImGui::End();
}

void draw_resume_offer(Gui& gui, Opener& opener, UiState& ui, const FreeArea& space) {
    const Library::Entry offer = *opener.resume_offer();
    const float margin = gui.scaled(gui.is_touch_layout() ? 4 : 12);
    // In the touch layout the notices take the top edge.
    if (gui.is_touch_layout())
        gui.begin_card("offer", space.last - Vec2{margin, margin}, {}, {1, 1}, space.size().y);
    else
        gui.begin_card("offer", {space.last.x - margin, space.first.y + margin}, {}, {1, 0}, space.size().y);
    if (primary_button(space.is_narrow() ? "Continue" : "Continue where you left off"))
        opener.open_file(offer.file);
    tooltip("Opens " + offer.name);
    ImGui::SameLine();
    if (button("My worlds")) ui.dialog = Dialog::Open;
    key_tooltip("All that you have played", "Ctrl+O");
    ImGui::SameLine();
    if (icon_button(icon::close, "Not now", "Esc")) opener.dismiss_offer();
    ImGui::End();
}

bool HintOverlay::draw(Gui& gui, const FreeArea& space) {
    using Wording = std::array<std::pair<std::string, std::string>, hint_names.size()>;
    const Wording hints = gui.is_touch_layout()
                              ? Wording{{
                                    {"Drag", "to paint, and pinch to zoom"},
                                    {"Tap the material", "below for another"},
                                    {std::string("Hold  ") + icon::rewind, "to run time backward"},
                                    {std::string(icon::menu) + "  Menu", "has the gallery"},
                                }}
                              : Wording{{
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
        const float opacity = opacities[index];
        const Vec2 lead{width_of(input) + gui.scaled(5), 0};
        const Vec2 size = lead + vec(ImGui::CalcTextSize(does.c_str()));
        const Vec2 corner = to_vec(cell_at(at - Vec2{size.x / 2, 0}));
        const Vec2 pad{gui.scaled(11), gui.scaled(4)};
        canvas.AddRectFilled(im(corner - pad), im(corner + size + pad),
                             with_opacity(IM_COL32(14, 16, 22, 0), 0.67F * opacity), size.y);
        canvas.AddText(im(corner), with_opacity(accent_color, opacity), input.c_str());
        canvas.AddText(im(corner + lead), with_opacity(ImGui::GetColorU32(ImGuiCol_Text), opacity),
                       does.c_str());
        gui.note_control(does, corner - pad, corner + size + pad).is_caption = true;
        at.y += (size.y + gui.scaled(12)) * std::min(1.0F, 3 * opacities[index]);
    }
    return is_fading;
}

}  // namespace scree
