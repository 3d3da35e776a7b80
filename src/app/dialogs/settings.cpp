#include "app/dialogs/dialogs.hpp"
#include "app/input/actions.hpp"

namespace scree {

namespace {

/// Each drag of a slider is one step to undo.
void edit_weather(Session& session) {
    Weather weather = session.game.shown().air.weather;
    const auto slider = [&](const char* label, float& value, float low, float high, const char* format) {
        const bool has_changed =
            ImGui::SliderFloat(label, &value, low, high, format, ImGuiSliderFlags_AlwaysClamp);
        if (ImGui::IsItemActivated()) session.game.begin_action();
        return has_changed;
    };
    dim_text("The weather of this world");
    float wind = weather.wind.x * ticks_per_second;
    if (slider("Wind", wind, -300, 300, "%.0f cells a second")) {
        constexpr float dead_zone = 5;  // or no drag could find its way back to none
        weather.wind.x = std::abs(wind) < dead_zone ? 0 : wind / ticks_per_second;
    }
    if (auto celsius = static_cast<float>(weather.celsius); slider("Air", celsius, -100, 200, "%.0f °C"))
        weather.celsius = celsius;
    if (weather != session.game.shown().air.weather) session.game.continue_action(weather);
    ImGui::Spacing();
}

}  // namespace

void draw_settings(Gui& gui, Session& session) {
    begin_dialog(gui, session, "Settings", {420, 0});
    if (Backdrop backdrop = session.view.backdrop();
        choice_row(backdrop, {"Day", "Dusk", "Night"}, "Backdrop", "F5"))
        session.view.choose_backdrop(backdrop);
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
    option("Free look", session.controls.free_look);
    option("Chunks and timings", session.view.show_debug);
    option("Grounding and colliders", session.view.show_grounding);
    ImGui::Spacing();
    edit_weather(session);
    dim_text("How chunks are shared among threads");
    if (Schedule schedule = session.game.shown().schedule; choice_row(schedule, {"Checkerboard", "Margolus"})) {
        session.game.act(Reschedule{schedule});
        session.settings.schedule = session.game.schedule = schedule;
    }
    ImGui::Spacing();
    ImGui::PushTextWrapPos();
    dim_text(session.page != nullptr
                 ? "Your worlds are kept in this browser. Open has a button that downloads them all."
                 : "Worlds, saves and pictures go to " + session.storage.folder().string());
    ImGui::PopTextWrapPos();
    ImGui::Spacing();
    if (ImGui::Button("Show the hints again")) session.hints.show_all_again();
    ImGui::SameLine();
    if (ImGui::Button("Quit")) session.shutdown.request();
    key_tooltip("Quit", action_named("Quit").keys, "Your work is kept.");
    ImGui::End();
}

}  // namespace scree
