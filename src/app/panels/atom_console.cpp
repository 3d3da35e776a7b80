#include "app/panels/atom_console.hpp"

#include <fmt/format.h>

namespace scree {

void AtomConsole::draw(Gui& gui, FreeArea& space) {
    const float width = std::min(gui.scaled(400), (space.last.x - space.first.x) * 0.45F);
    space.last.x -= width;
    gui.begin_panel("atom log", {space.last.x, space.first.y}, {width, space.last.y - space.first.y});
    const bool closes = title_row("Atom log", "");
    ImGui::SetNextItemWidth(-1);
    text_field("##filter", filter_, "Filter: fell, blocked, body...");

    std::vector<const AtomEvent*> events = atom_log_.events_until(game_.shown().tick);
    std::erase_if(events, [&](const AtomEvent* each) {
        return !matches(each->event, filter_) && !matches(each->why, filter_) &&
               !matches(each->material, filter_);
    });
    dim_text(events.empty() ? "It has done nothing that shows here yet."
                            : "The latest first. Click a line to travel there.");

    std::optional<std::int64_t> destination;
    ImGui::BeginChild("events");
    ImGuiListClipper rows;
    rows.Begin(static_cast<int>(events.size()));
    while (rows.Step()) {
        for (int row = rows.DisplayStart; row < rows.DisplayEnd; ++row) {
            const AtomEvent& event = *events[events.size() - 1 - row];
            if (ImGui::Selectable(fmt::format("{}##{}", event.tick, row).c_str(),
                                  event.tick == game_.shown().tick))
                destination = event.tick;
            if (ImGui::IsItemHovered())
                key_tooltip(
                    fmt::format("{} at {}, {}", display_name(event.material), event.cell.x, event.cell.y), "",
                    event.why);
            ImGui::SameLine(gui.scaled(54));
            colored_text(event.event, accent_color);
            ImGui::SameLine(gui.scaled(128));
            dim_text(event.why);
        }
    }
    ImGui::EndChild();
    ImGui::End();
    if (destination) game_.travel(*destination);
    if (closes) atom_log_.close();
}

}  // namespace scree
