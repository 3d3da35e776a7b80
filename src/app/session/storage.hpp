#pragma once

#include <atomic>
#include <functional>
#include <future>
#include <list>

#include "app/session/autosaves.hpp"
#include "app/session/notices.hpp"
#include "scree/app/app.hpp"
#include "scree/files/pictures/animation.hpp"
#include "scree/files/saves/world_file.hpp"
#include "scree/files/settings.hpp"
#include "scree/game/timeline.hpp"

namespace scree {

/// The player's folders. Files are encoded and written on other threads, so that play never waits.
class Storage {
public:
    struct Write {
        std::filesystem::path path;
        bool is_quiet = false;
        std::atomic<float> progress = 0;
        std::future<void> done;
    };

    Storage(Folders folders, Notices& notices)
        : folders_(std::move(folders)), notices_(notices), autosaves_(folders_.data) {}

    /// In a browser, what is saved by name is downloaded too, but for stamps.
    Page* page = nullptr;

    const std::filesystem::path& folder() const { return folders_.data; }
    std::filesystem::path stamp_folder() const { return folder() / "stamps"; }
    const Autosaves& autosaves() const { return autosaves_; }
    const std::list<Write>& writes() const { return writes_; }

    /// A broken file is reported and set aside.
    Settings load_settings();
    void store_settings(const Settings& settings);

    void save(const std::filesystem::path& path, FileKind kind, Timeline& timeline);
    /// Does nothing if the timeline is as it was at the last one.
    void autosave(Timeline& timeline);
    void save_stamp(const std::filesystem::path& path, const std::shared_ptr<const Clip>& clip);
    void save_materials(std::string text);
    void save_screenshot(Picture picture);
    void save_animation(Animation animation);

    /// Reports the writes that have ended, and returns whether there were any.
    bool collect();
    /// Waits for all of them. Returns whether all went well.
    bool finish();

private:
    using Encoder = std::function<std::string(std::atomic<float>& progress)>;

    void write(const std::filesystem::path& path, bool is_quiet, Encoder encode,
               std::filesystem::path old_path = {});
    static Encoder encoder_of(FileKind kind, Timeline& timeline);
    Settings read_settings();
    void await(const std::filesystem::path& path);
    std::filesystem::path dated_path(std::string_view kind, std::string_view extension) const;

    Folders folders_;
    Notices& notices_;
    Autosaves autosaves_;
    std::list<Write> writes_;
    Settings stored_settings_;
    std::optional<std::uint64_t> autosaved_revision_;
    bool has_autosaved_ = false;
    int failures_ = 0;
};

}  // namespace scree
