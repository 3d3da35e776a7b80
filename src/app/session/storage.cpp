#include "app/session/storage.hpp"

#include <fmt/chrono.h>

#include "scree/base/background.hpp"
#include "scree/files/disk.hpp"

namespace scree {

namespace fs = std::filesystem;

Settings Storage::load_settings() {
    return stored_settings_ = read_settings();
}

/// Those that were last stored, if there is no file or it is broken.
Settings Storage::read_settings() {
    constexpr std::size_t largest = 1 << 20;
    const fs::path path = folders_.config / "settings.toml";
    std::error_code error;
    try {
        if (fs::exists(path, error)) return parse_settings(read_file(path, largest), path.string());
    } catch (const InputError& refusal) {
        fs::path aside = folders_.config / "settings.broken.toml";
        for (int copy = 2; fs::exists(aside, error); ++copy)
            aside.replace_filename(fmt::format("settings.broken-{}.toml", copy));
        fs::rename(path, aside, error);
        notices_.complain(fmt::format("{} The usual settings are used{}.", refusal.what(),
                                      error ? "" : ", and the file is now " + aside.filename().string()));
    }
    return stored_settings_;
}

void Storage::store_settings(const Settings& settings) {
    if (settings == stored_settings_) return;
    const fs::path path = folders_.config / "settings.toml";
    await(path);
    // Another window may have stored its own since.
    const Settings both = merged(stored_settings_, settings, read_settings());
    stored_settings_ = settings;
    write(path, true, [both](auto&) { return write_settings(both); });
}

Storage::Encoder Storage::encoder_of(FileKind kind, Timeline& timeline) {
    Recording recording = kind == FileKind::Save ? timeline.save() : timeline.recording();
    return [kind, contents = std::move(recording),
            preview = preview_of(timeline.world(), timeline.sandbox().scene().title)](auto&) {
        return encode(kind, contents, preview);
    };
}

void Storage::save(const fs::path& path, FileKind kind, Timeline& timeline) {
    write(path, false, encoder_of(kind, timeline));
}

void Storage::autosave(Timeline& timeline) {
    await(autosaves_.path());
    if (autosaved_revision_ == timeline.revision()) return;
    // Until one has been written, the file has the last window's work, which may be in no other.
    write(autosaves_.path(), true, encoder_of(FileKind::Save, timeline),
          has_autosaved_ ? "" : autosaves_.previous_path());
    autosaved_revision_ = timeline.revision();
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

fs::path Storage::dated_path(std::string_view kind, std::string_view extension) const {
    const std::string stem = fmt::format("{} {:%Y-%m-%d %H.%M.%S}", kind, fmt::localtime(std::time(nullptr)));
    for (int copy = 1;; ++copy) {
        fs::path path =
            folder() / fmt::format("{}{}{}", stem, copy > 1 ? fmt::format(" ({})", copy) : "", extension);
        std::error_code ignored;
        if (!fs::exists(path, ignored) && std::ranges::count(writes_, path, &Write::path) == 0) return path;
    }
}

void Storage::await(const fs::path& path) {
    for (const Write& earlier : writes_)
        if (earlier.path == path) earlier.done.wait();
    collect();
}

void Storage::write(const fs::path& path, bool is_quiet, Encoder encode, fs::path old_path) {
    await(path);  // or an older write could end last
    Write& job = writes_.emplace_back();
    job.path = path;
    job.is_quiet = is_quiet;
    job.done = in_background([&job, encode = std::move(encode), old_path = std::move(old_path)] {
        std::error_code reported_by_the_write;
        fs::create_directories(job.path.parent_path(), reported_by_the_write);
        replace_file(job.path, encode(job.progress), old_path);
    });
}

bool Storage::collect() {
    return writes_.remove_if([&](Write& job) {
        if (job.done.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return false;
        try {
            job.done.get();
            has_autosaved_ = has_autosaved_ || job.path == autosaves_.path();
            if (!job.is_quiet) notices_.tell("Saved " + job.path.string());
            if (!job.is_quiet && page != nullptr && job.path.parent_path() != stamp_folder())
                page->download(job.path);
        } catch (const std::exception& failure) {
            notices_.complain(failure.what());
            if (job.path == autosaves_.path()) autosaved_revision_.reset();
            ++failures_;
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
