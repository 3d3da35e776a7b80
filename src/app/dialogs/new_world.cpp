#include <fmt/format.h>

#include "app/dialogs/dialogs.hpp"

namespace scree {

namespace {

/// The size of a world that has the shape of the space on the screen. Its cells are large enough to see, and
/// few enough for a phone to run.
Point size_for_screen(Vec2 space) {
    constexpr float smallest_cell = 1.5F;  // pixels of an ordinary display
    constexpr float most_cells = 640 * 400;
    const Point size =
        cell_at(space * (1 / std::max(smallest_cell, std::sqrt(space.x * space.y / most_cells))));
    return {std::max(size.x, Grid::smallest_side), std::max(size.y, Grid::smallest_side)};
}

}  // namespace

void NewWorldDialog::draw(Gui& gui) {
    begin_dialog(gui, ui_, "New world", {420, 0});
    const Point screen = size_for_screen(ui_.world_space);
    const Point before = size_.value_or(gui.is_touch_layout() ? screen : Point{640, 360});
    Point size = before;
    dim_text("Size, in cells");
    if (flat_button("The screen's shape", size == screen)) size = screen;
    for (const Point preset : {Point{320, 200}, {640, 360}, {1024, 576}, {4096, 2304}}) {
        ImGui::SameLine();
        if (flat_button(fmt::format("{} × {}", preset.x, preset.y), preset == size)) size = preset;
    }
    for (const auto& [name, side] : {std::pair{"wide", &size.x}, {"high", &size.y}}) {
        ImGui::SetNextItemWidth(gui.scaled(90));
        number_field(name, *side);
        ImGui::SameLine();
        label_item(name, gui.scaled(50), ImGui::GetColorU32(ImGuiCol_Text));
        ImGui::SameLine();
    }
    ImGui::NewLine();
    if (size != before) size_ = size;
    const bool fits =
        Rect{Grid::smallest_side, Grid::smallest_side, Grid::largest_side + 1, Grid::largest_side + 1}.contains(
            size);
    if (!fits)
        colored_text(fmt::format("A side can be from {} to {}.", Grid::smallest_side, Grid::largest_side),
                     error_color);
    ImGui::Spacing();
    dim_text("Edges");
    choice_row(edges_, {"Closed: all stays in", "Open: things fall out"});
    ImGui::Spacing();
    dim_text("Structures");
    choice_row(structures_, {"Stand until damaged", "Strict"});
    ImGui::Spacing();
    if ((primary_button("Create") || ui_.requests.confirm) && fits)
        opener_.open(Scene{.size = size, .edges = edges_, .structures = structures_});
    key_tooltip("This world stays in the library", "Enter");
    end_panel();
}

}  // namespace scree
