#include "app/dialogs/dialogs.hpp"

namespace scree {

namespace {

/// Each drag of a slider is one step to undo.
void edit_weather(Game& game) {
    Weather weather = game.shown().air.weather;
    const auto edit = [&](const char* name, float& value, std::pair<float, float> range, const char* format) {
        const bool has_changed = slider(name, value, range, format);
        if (ImGui::IsItemActivated()) game.begin_action();
        return has_changed;
    };
    dim_text("The weather of this world");
    float wind = weather.wind.x * ticks_per_second;
    if (edit("Wind", wind, {-300, 300}, "%.0f cells a second")) {
        constexpr float dead_zone = 5;  // Without this, no drag could set the wind back to exactly 0.
        weather.wind.x = std::abs(wind) < dead_zone ? 0 : wind / ticks_per_second;
    }
    if (auto celsius = static_cast<float>(weather.celsius); edit("Air", celsius, {-100, 200}, "%.0f °C"))
        weather.celsius = celsius;
    if (weather != game.shown().air.weather) game.continue_action(weather);
    ImGui::Spacing();
}

}  // namespace

void draw_display_settings(Settings& settings, ViewOptions& view, ActionRunner& actions) {
    if (Backdrop backdrop = view.backdrop(); choice_row(backdrop, {"Day", "Dusk", "Night"}, "Backdrop", "F5"))
        view.choose_backdrop(backdrop);
    slider("Volume", settings.volume, {0, 100}, settings.muted ? "muted" : "%.0f%%");
    if (ImGui::IsItemActivated()) settings.muted = false;
    dim_text("The quality of light, smoke and water");
    choice_row(settings.quality, {"Auto", "Plain", "Fair", "Full"});
    checkbox("Flashes and shake", settings.flashes);
    const auto option = [&](const char* name) {
        const Action& action = action_named(name);
        if (bool on = actions.is_on(action); checkbox(name, on)) actions.run(action);
        key_tooltip(name, action.keys);
    };
    option("Free look");
    option("Chunks and timings");
    option("Grounding and colliders");
    dim_text("The layout of the panels");
    choice_row(settings.layout, {"Automatic", "For a mouse", "For touch"});
    ImGui::Spacing();
}

void draw_world_settings(Game& game, Settings& settings) {
    edit_weather(game);
    dim_text("The structures of this world");
    if (StructureMode mode = game.shown().structures.mode; choice_row(mode, {"Stand until damaged", "Strict"}))
        game.act(SetStructures{mode});
    dim_text("How chunks are shared among threads");
    if (Schedule schedule = game.shown().schedule; choice_row(schedule, {"Checkerboard", "Margolus"})) {
        game.act(Reschedule{schedule});
        settings.schedule = game.schedule = schedule;
    }
    ImGui::Spacing();
}

void draw_settings_footer(const std::filesystem::path& data_folder, Hints& hints, ActionRunner& actions) {
    dim_text(platform::is_browser()
                 ? "Your worlds are kept in this browser. Open has a button that downloads them all."
                 : "Worlds, saves and pictures go to " + data_folder.string());
    ImGui::Spacing();
    if (button("Show the hints again")) hints.show_all_again();
    ImGui::SameLine();
    if (platform::is_browser()) return ImGui::NewLine();
    const Action& quit = action_named("Quit");
    if (button("Quit")) actions.run(quit);
    key_tooltip("Quit", quit.keys, "Your work is kept.");
}

}  // namespace scree
