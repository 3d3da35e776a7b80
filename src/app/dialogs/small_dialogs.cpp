#include <fmt/format.h>

#include "app/input/actions.hpp"
#include "app/panels/panels.hpp"

namespace scree {

namespace {

/// Each drag of a slider is one step to undo.
void edit_weather(Session& session) {
    Weather weather = session.shown().air.weather;
    const auto slider = [&](const char* label, float& value, float low, float high, const char* format) {
        const bool has_changed =
            ImGui::SliderFloat(label, &value, low, high, format, ImGuiSliderFlags_AlwaysClamp);
        if (ImGui::IsItemActivated()) session.game.begin_action();
        return has_changed;
    };
    dim_text("The weather of this world");
    float wind = weather.wind.x * ticks_per_second;
    if (slider("Wind", wind, -300, 300, "%.0f cells a second")) {
        constexpr float lull = 5;  // or no drag could find its way back to none
        weather.wind.x = std::abs(wind) < lull ? 0 : wind / ticks_per_second;
    }
    if (auto celsius = static_cast<float>(weather.celsius); slider("Air", celsius, -100, 200, "%.0f °C"))
        weather.celsius = celsius;
    if (weather != session.shown().air.weather) session.go_on(weather);
    ImGui::Spacing();
}

}  // namespace

void NewWorldDialog::draw(Gui& gui, Session& session) {
    begin_dialog(gui, session, "New world", {420, 0});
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
    if ((primary_button("Create") || session.requests.confirm) && fits)
        session.open(Scene{.size = size_, .edges = edges_});
    key_tooltip("Undo brings this world back", "Enter");
    ImGui::End();
}

void draw_picture_dialog(Gui& gui, Session& session) {
    begin_dialog(gui, session, "Open a picture", {440, 0});
    const std::filesystem::path path = session.picture;
    text(path.filename().string());
    ImGui::Spacing();
    if (primary_button("By nearest material") || session.requests.confirm)
        session.open_file(path, Matching::NearestMaterial);
    key_tooltip("Blue becomes water, and so on", "Enter");
    ImGui::SameLine();
    if (ImGui::Button("As sand in its own colors")) {
        session.open_file(path, Matching::ColoredSand);
        session.game.paused = true;
    }
    ImGui::End();
}

void draw_settings(Gui& gui, Session& session) {
    begin_dialog(gui, session, "Settings", {420, 0});
    if (Backdrop backdrop = session.backdrop; choice_row(backdrop, {"Day", "Dusk", "Night"}, "Backdrop", "F5"))
        session.choose_backdrop(backdrop);
    ImGui::SliderInt("Volume", &session.settings.volume, 0, 100, session.settings.muted ? "muted" : "%d%%",
                     ImGuiSliderFlags_AlwaysClamp);
    if (ImGui::IsItemActivated()) session.settings.muted = false;
    ImGui::Checkbox("Light, smoke and ripples", &session.settings.effects);
    ImGui::Checkbox("Flashes and shake", &session.settings.flashes);
    const auto option = [&](const char* name, bool on) {
        const Action& action = action_named(name);
        if (ImGui::Checkbox(name, &on)) action.run(session);
        key_tooltip(name, action.keys);
    };
    option("Free look", session.free_look);
    option("Chunks and timings", session.show_debug);
    option("Grounding and colliders", session.show_grounding);
    ImGui::Spacing();
    edit_weather(session);
    dim_text("How chunks are shared among threads");
    if (Schedule schedule = session.shown().schedule; choice_row(schedule, {"Checkerboard", "Margolus"})) {
        session.game.act(Reschedule{schedule});
        session.settings.schedule = session.game.schedule = schedule;
    }
    ImGui::Spacing();
    ImGui::PushTextWrapPos();
    dim_text("Saves and pictures go to " + session.storage.folder().string());
    ImGui::PopTextWrapPos();
    ImGui::Spacing();
    if (ImGui::Button("Show the hints again")) {
        session.settings.used_hints.clear();
        session.shows_hints = true;
    }
    ImGui::SameLine();
    if (ImGui::Button("Quit")) session.quitting = true;
    key_tooltip("Quit", action_named("Quit").keys, "Your work is saved.");
    ImGui::End();
}

}  // namespace scree
