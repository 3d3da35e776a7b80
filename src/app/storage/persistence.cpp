#include "app/storage/persistence.hpp"

#include "scree/files/disk.hpp"
#include "scree/files/file_names.hpp"

namespace scree {

bool Persistence::update(double seconds) {
    constexpr double seconds_between_settings = 3;
    const bool has_storage_news = storage_.collect() || !storage_.writes().empty();
    const bool has_autosave_news = autosaver_.update(seconds, game_.timeline());
    if ((seconds_since_settings_ += seconds) >= seconds_between_settings) {
        seconds_since_settings_ = 0;
        store_settings();
        game_.store_materials();
    }
    return has_storage_news || has_autosave_news;
}

void Persistence::store_settings() {
    settings_.brush_radius = brush_.radius;
    storage_.store_settings(settings_);
}

void Persistence::keep_open_world() {
    autosaver_.keep(game_.timeline());
    autosaver_.wait();
}

void Persistence::save(const std::filesystem::path& path, FileKind kind) {
    storage_.save(path, kind, game_.timeline());
    if (kind == FileKind::Save) autosaver_.note_saved(path, game_.timeline());
}

std::string Persistence::keep_all() {
    autosaver_.wait();
    autosaver_.keep(game_.timeline());
    autosaver_.retry_failed_writes();
    store_settings();
    const std::string materials_failure = game_.store_materials();
    autosaver_.wait();
    return autosaver_.failure().empty() ? materials_failure : autosaver_.failure();
}

void Persistence::rescue_to(const std::filesystem::path& folder) {
    keep_all();
    make_folder(folder, folder.string());
    autosaver_.rescue_to(folder);
    for (const auto& [name, text] : game_.sources().own_folder().unwritten())
        if (!text.empty()) replace_file(free_path(folder, as_file_name(name), ".toml"), text);
}

}  // namespace scree
