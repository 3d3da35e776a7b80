#include "scree/files/settings.hpp"

#include <cstdlib>

#include "files/text/document.hpp"
#include "files/text/toml_text.hpp"

#include "scree/platform/system.hpp"

namespace scree {

namespace {

void read_names(const Value* value, std::vector<std::string>& names) {
    if (value == nullptr) return;
    names.clear();
    for (const Value* item : value->items()) names.push_back(item->name());
}

}  // namespace

Folders Folders::of_player() {
    return {platform::config_folder(), platform::data_folder()};
}

Settings parse_settings(std::string_view bytes, const std::string& file) {
    const Value root = parse_document(bytes, file);
    Fields fields(root);
    Settings settings;
    // The settings of earlier releases have this switch in place of a quality.
    if (const Value* value = fields.find("effects"); value != nullptr && !value->flag())
        settings.quality = QualityChoice::Plain;
    if (const Value* value = fields.find("quality"))
        settings.quality = static_cast<QualityChoice>(
            value->choice({quality_choice_names.begin(), quality_choice_names.end()}));
    if (const Value* value = fields.find("flashes")) settings.flashes = value->flag();
    if (const Value* value = fields.find("backdrop"))
        settings.backdrop =
            static_cast<Backdrop>(value->choice({backdrop_names.begin(), backdrop_names.end()}));
    if (const Value* value = fields.find("volume")) settings.volume = value->whole(0, 100);
    if (const Value* value = fields.find("muted")) settings.muted = value->flag();
    if (const Value* value = fields.find("show_palette")) settings.show_palette = value->flag();
    if (const Value* value = fields.find("layout"))
        settings.layout = static_cast<LayoutChoice>(value->choice({layout_names.begin(), layout_names.end()}));
    if (const Value* value = fields.find("schedule"))
        settings.schedule =
            static_cast<Schedule>(value->choice({schedule_names.begin(), schedule_names.end()}));
    if (const Value* value = fields.find("brush_radius"))
        settings.brush_radius = value->whole(0, Settings::largest_radius);
    const Value* favorites = fields.find("favorites");
    read_names(favorites, settings.favorites);
    if (settings.favorites.size() > Settings::most_favorites)
        favorites->refuse("can have nine names, one for each key.");
    read_names(fields.find("recent"), settings.recent);
    read_names(fields.find("used_hints"), settings.used_hints);
    if (const Value* value = fields.find("name")) settings.name = value->text();
    if (const Value* won = fields.find("won"))
        for (const Value* title : won->items()) settings.won.push_back(title->text());
    if (const Value* scores = fields.find("best_scores"))
        for (const Value& entry : scores->entries()) {
            const auto& parts = entry.tuple("[score, unit]");
            settings.note_score(entry.key, {parts[0].integer(-INT64_MAX, INT64_MAX), parts[1].text()});
        }
    fields.finish();
    return settings;
}

std::string write_settings(const Settings& settings) {
    toml::table scores;
    for (const auto& [title, score] : settings.best_scores)
        scores.insert(title, toml::array{score.amount, score.unit});
    scores.is_inline(true);
    return toml_text(toml::table{{"best_scores", scores},
                                 {"name", settings.name},
                                 {"quality", quality_choice_names[static_cast<std::size_t>(settings.quality)]},
                                 {"flashes", settings.flashes},
                                 {"backdrop", backdrop_names[static_cast<std::size_t>(settings.backdrop)]},
                                 {"volume", settings.volume},
                                 {"muted", settings.muted},
                                 {"show_palette", settings.show_palette},
                                 {"layout", layout_names[static_cast<std::size_t>(settings.layout)]},
                                 {"schedule", schedule_names[static_cast<std::size_t>(settings.schedule)]},
                                 {"brush_radius", settings.brush_radius},
                                 {"favorites", toml_array(settings.favorites)},
                                 {"recent", toml_array(settings.recent)},
                                 {"used_hints", toml_array(settings.used_hints)},
                                 {"won", toml_array(settings.won)}});
}

Settings merged(const Settings& before, const Settings& ours, Settings theirs) {
    const auto take_changes = [&](auto... members) {
        ((theirs.*members = ours.*members != before.*members ? ours.*members : theirs.*members), ...);
    };
    take_changes(&Settings::quality, &Settings::flashes, &Settings::backdrop, &Settings::volume,
                 &Settings::muted, &Settings::show_palette, &Settings::layout, &Settings::schedule,
                 &Settings::brush_radius, &Settings::favorites, &Settings::recent, &Settings::used_hints,
                 &Settings::name);
    for (const std::string& title : ours.won)
        if (std::ranges::count(theirs.won, title) == 0) theirs.won.push_back(title);
    for (const auto& [title, score] : ours.best_scores) theirs.note_score(title, score);
    return theirs;
}

}  // namespace scree
