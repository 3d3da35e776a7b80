#include "app/panels/atom_console.hpp"

#include <fmt/format.h>

namespace scree {

namespace {

/// Lists events, the latest first, and returns the tick of the one that was clicked.
std::optional<std::int64_t> list_events(const std::vector<const AtomEvent*>& events, std::int64_t now) {
    Gui& gui = Gui::current();
    const ScrollingList list("events");
    const Vec2 size{ImGui::GetContentRegionAvail().x,
                    gui.is_touch_layout() ? ImGui::GetFrameHeight() : ImGui::GetFontSize()};
    std::optional<std::int64_t> destination;
    ImGuiListClipper rows;
    rows.Begin(static_cast<int>(events.size()));
    while (rows.Step()) {
        for (int row = rows.DisplayStart; row < rows.DisplayEnd; ++row) {
            const AtomEvent& event = *events[events.size() - 1 - row];
            const Vec2 corner = vec(ImGui::GetCursorScreenPos());
            ImGui::PushID(row);
            if (menu_item(std::to_string(event.tick), event.tick == now)) destination = event.tick;
            ImGui::PopID();
            const auto column = [&](const std::string& words, float left, float right, ImU32 color) {
                return draw_label(*ImGui::GetWindowDrawList(), words, corner + Vec2{left, 0},
                                  {right - left, size.y}, color);
            };
            column(std::string(event.event), gui.scaled(50), gui.scaled(122), accent_color);
            gui.last_control().is_cut = !column(truncated_for_display(event.why), gui.scaled(126), size.x,
                                                ImGui::GetColorU32(ImGuiCol_TextDisabled));
            if (ImGui::IsItemHovered())
                key_tooltip(
                    fmt::format("{} at {}, {}", display_name(event.material), event.cell.x, event.cell.y), "",
                    event.why);
        }
    }
    return destination;
}

}  // namespace

void AtomConsole::draw(Gui& gui, FreeArea& space) {
    const bool closes = begin_side_panel(gui, "atom log", "Atom log", "", 400, space);
    text_field("Filter", filter_, "Filter: fell, blocked, body...");

    std::vector<const AtomEvent*> events = atom_log_.events_until(game_.shown().tick);
    std::erase_if(events, [&](const AtomEvent* each) {
        return !matches(each->event, filter_) && !matches(each->why, filter_) &&
               !matches(each->material, filter_);
    });
    dim_text(events.empty() ? "It has done nothing that shows here yet."
                            : "The latest first. Choose a line to travel there.");

    const std::optional<std::int64_t> destination = list_events(events, game_.shown().tick);
    end_panel();
    if (destination) game_.travel(*destination);
    if (closes) atom_log_.close();
}

}  // namespace scree
