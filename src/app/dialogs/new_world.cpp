#include <fmt/format.h>

#include "app/dialogs/dialogs.hpp"

namespace scree {

void NewWorldDialog::draw(Gui& gui) {
    begin_dialog(gui, ui_, "New world", {420, 0});
    dim_text("Size, in cells");
    for (const Point preset : {Point{320, 200}, {640, 360}, {1024, 576}, {4096, 2304}}) {
        if (flat_button(fmt::format("{} × {}", preset.x, preset.y), preset == size_)) size_ = preset;
        ImGui::SameLine();
    }
    ImGui::NewLine();
    ImGui::PushItemWidth(gui.scaled(130));
    ImGui::InputInt("wide", &size_.x, chunk_size);
    ImGui::SameLine(0, gui.scaled(20));
    ImGui::InputInt("high", &size_.y, chunk_size);
    ImGui::PopItemWidth();
    const bool fits =
        Rect{Grid::smallest_side, Grid::smallest_side, Grid::largest_side + 1, Grid::largest_side + 1}.contains(
            size_);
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
        opener_.open(Scene{.size = size_, .edges = edges_, .structures = structures_});
    key_tooltip("This world stays in the library", "Enter");
    ImGui::End();
}

}  // namespace scree
