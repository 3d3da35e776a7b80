#include "app/storage/storage.hpp"

#include <fmt/chrono.h>

#include "scree/base/background.hpp"
#include "scree/files/disk.hpp"
#include "scree/files/file_names.hpp"

namespace scree {

namespace fs = std::filesystem;

Settings Storage::load_settings() {
    return settings_written_ = stored_settings_ = read_settings();
}

/// Returns the settings that were last stored if the file is missing or invalid.
Settings Storage::read_settings() {
    constexpr std::size_t largest = 1 << 20;
    const fs::path path = folders_.config / "settings.toml";
    std::error_code error;
    try {
        if (fs::exists(path, error)) return parse_settings(read_file(path, largest), path.string());
    } catch (const InputError& refusal) {
        const fs::path aside = free_path(folders_.config, "settings.broken", ".toml");
        fs::rename(path, aside, error);
        platform::note_changed_files();
        notices_.show_error(fmt::format("{} The usual settings are used{}.", refusal.what(),
                                        error ? "" : ", and the file is now " + aside.filename().string()));
    }
    return stored_settings_;
}

void Storage::store_settings(const Settings& settings) {
    const fs::path path = folders_.config / "settings.toml";
    if (settings == stored_settings_ && settings == settings_written_) return;
    wait_for_writes_to(path);
    if ((settings_written_ = settings) == stored_settings_) return;
    // Another window may have stored its settings since this one read them, so the two are merged.
    write(path, true,
          [both = merged(stored_settings_, settings, read_settings())](auto&) { return write_settings(both); });
}

void Storage::save(const fs::path& path, FileKind kind, Timeline& timeline) {
    write(path, false,
          [kind, contents = kind == FileKind::Save ? timeline.save() : timeline.recording(),
           preview = preview_of(timeline.world(), timeline.sandbox().scene().title)](auto&) {
              return encode(kind, contents, preview);
          });
}

void Storage::export_file(const fs::path& file, const fs::path& path) {
    write(page_ != nullptr ? export_folder() / path.filename() : path, false,
          [file](auto&) { return read_file(file, largest_binary_file); });
}

void Storage::save_stamp(const fs::path& path, const std::shared_ptr<const Clip>& clip) {
    write(path, false, [clip](auto&) { return encode_stamp(*clip); });
}

void Storage::save_materials(std::string text) {
    write(dated_path("materials", ".toml"), false, [text = std::move(text)](auto&) { return text; });
}

void Storage::save_screenshot(Picture picture) {
    write(dated_path("scree", ".png"), false,
          [picture = std::move(picture)](auto&) { return encode_png(picture); });
}

void Storage::save_animation(Animation animation) {
    write(dated_path("scree", ".gif"), false, [animation = std::move(animation)](std::atomic<float>& progress) {
        return animation.encode_gif([&](float share) { progress = share; });
    });
}

fs::path Storage::export_folder() const {
    // A browser stores only the data folder.
    return page_ != nullptr ? folder().parent_path() / "downloads" : folder();
}

fs::path Storage::dated_path(std::string_view kind, std::string_view extension) const {
    const std::string stem = fmt::format("{} {:%Y-%m-%d %H.%M.%S}", kind, fmt::localtime(std::time(nullptr)));
    std::vector<fs::path> promised;
    for (const Write& job : writes_) promised.push_back(job.path);
    return free_path(export_folder(), stem, extension, promised);
}

void Storage::wait_for_writes_to(const fs::path& path) {
    for (const Write& earlier : writes_)
        if (earlier.path == path) earlier.done.wait();
    collect();
}

void Storage::write(const fs::path& path, bool is_settings, Encoder encode) {
    wait_for_writes_to(path);  // Otherwise an older write could end last.
    Write& job = writes_.emplace_back();
    job.path = path;
    job.is_settings = is_settings;
    job.done = in_background([&job, encode = std::move(encode)] {
        const std::string name = job.is_settings ? "The settings" : job.path.string();
        make_folder(job.path.parent_path(), name);
        replace_file(job.path, encode(job.progress), name);
    });
}

void Storage::deliver(const fs::path& path) {
    notices_.show_info("Saved " + (page_ != nullptr ? path.filename() : path).string());
    if (page_ == nullptr || (path.extension() == ".stamp" && path.parent_path() != export_folder())) return;
    page_->download(path);
    if (path.parent_path() == export_folder()) erase_path(path);
}

bool Storage::collect() {
    return writes_.remove_if([&](Write& job) {
        if (job.done.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return false;
        try {
            job.done.get();
            if (job.is_settings)
                stored_settings_ = settings_written_;
            else
                deliver(job.path);
        } catch (const std::exception& failure) {
            // The settings are tried again and again, which the player need hear of only once.
            if (!job.is_settings || std::exchange(settings_failure_, failure.what()) != failure.what())
                notices_.show_error(failure.what());
            failures_ += job.is_settings ? 0 : 1;
        }
        return true;
    }) > 0;
}

bool Storage::finish() {
    failures_ = 0;
    for (const Write& job : writes_) job.done.wait();
    collect();
    return failures_ == 0;
}

}  // namespace scree
