#include "scree/files/settings.hpp"

#include <fmt/format.h>

#include <cstdlib>

#include "files/text/document.hpp"
#include "files/text/text.hpp"

namespace scree {

namespace {

std::filesystem::path folder_from(const char* variable, const char* under_home) {
    // NOLINTBEGIN(concurrency-mt-unsafe): nothing sets any
    const char* chosen = std::getenv(variable);
    const char* home = std::getenv("HOME");
    // NOLINTEND(concurrency-mt-unsafe)
    if (chosen != nullptr && chosen[0] == '/') return std::filesystem::path(chosen) / "scree";
    return std::filesystem::path(home != nullptr ? home : ".") / under_home / "scree";
}

void read_names(const Value* value, std::vector<std::string>& names) {
    if (value == nullptr) return;
    names.clear();
    for (const Value* item : value->items()) names.push_back(item->name());
}

std::string written_names(const std::vector<std::string>& names) {
    std::string list;
    for (const std::string& name : names) list += (list.empty() ? "" : ", ") + in_quotes(name);
    return '[' + list + ']';
}

}  // namespace

Folders Folders::of_player() {
    return {folder_from("XDG_CONFIG_HOME", ".config"), folder_from("XDG_DATA_HOME", ".local/share")};
}

Settings parse_settings(std::string_view bytes, const std::string& file) {
    const Value root = Value::parse(bytes, file);
    Fields fields(root);
    Settings settings;
    if (const Value* value = fields.find("effects")) settings.effects = value->flag();
    if (const Value* value = fields.find("show_palette")) settings.show_palette = value->flag();
    if (const Value* value = fields.find("schedule"))
        settings.schedule =
            static_cast<Schedule>(value->choice({schedule_names.begin(), schedule_names.end()}));
    if (const Value* value = fields.find("brush_radius"))
        settings.brush_radius = value->whole(0, Settings::largest_radius);
    const Value* favorites = fields.find("favorites");
    read_names(favorites, settings.favorites);
    if (settings.favorites.size() > Settings::most_favorites)
        favorites->refuse("can have nine names, one for each key.");
    read_names(fields.find("used_hints"), settings.used_hints);
    fields.finish();
    return settings;
}

std::string write_settings(const Settings& settings) {
    return fmt::format(
        "effects = {}\nshow_palette = {}\nschedule = \"{}\"\nbrush_radius = {}\nfavorites = {}\nused_hints = "
        "{}\n",
        settings.effects, settings.show_palette, schedule_names[static_cast<std::size_t>(settings.schedule)],
        settings.brush_radius, written_names(settings.favorites), written_names(settings.used_hints));
}

}  // namespace scree
