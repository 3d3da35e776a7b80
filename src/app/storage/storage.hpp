#pragma once

#include <atomic>
#include <functional>
#include <future>
#include <list>

#include "app/session/notices.hpp"
#include "scree/app/app.hpp"
#include "scree/files/pictures/animation.hpp"
#include "scree/files/saves/world_file.hpp"
#include "scree/files/settings.hpp"
#include "scree/game/timeline.hpp"

namespace scree {

/// The writer of the settings, and of the files that the player asks for. Files are encoded and written on
/// other threads, so that play never waits.
class Storage {
public:
    struct Write {
        std::filesystem::path path;
        bool is_settings = false;
        std::atomic<float> progress = 0;
        std::future<void> done;
    };

    /// `page` is null except in a browser. There, saves and recordings are downloaded as well as stored, and
    /// pictures and exports are only downloaded.
    Storage(Folders folders, Notices& notices, Page* page)
        : folders_(std::move(folders)), notices_(notices), page_(page) {}

    const std::filesystem::path& folder() const { return folders_.data; }
    const std::list<Write>& writes() const { return writes_; }

    /// Reads the settings. An invalid file is reported and renamed, and the defaults are used.
    Settings load_settings();
    /// Starts writing the settings, unless they are as they were last stored.
    void store_settings(const Settings& settings);

    void save(const std::filesystem::path& path, FileKind kind, Timeline& timeline);
    /// Copies a file of the library to `path`. A browser downloads it, under that name.
    void export_file(const std::filesystem::path& file, const std::filesystem::path& path);
    void save_stamp(const std::filesystem::path& path, const std::shared_ptr<const Clip>& clip);
    void save_materials(std::string text);
    void save_screenshot(Picture picture);
    void save_animation(Animation animation);

    /// Reports the writes that have ended, and returns whether there were any.
    bool collect();
    /// Waits for all writes, and returns whether they succeeded. A failure to write the settings does not
    /// count, because it loses none of the player's work.
    bool finish();

private:
    using Encoder = std::function<std::string(std::atomic<float>& progress)>;

    void write(const std::filesystem::path& path, bool is_settings, Encoder encode);
    /// Tells the player that a file has been written. In a browser it also starts the download.
    void deliver(const std::filesystem::path& path);
    /// The folder for files that the player takes out of the game, such as screenshots.
    std::filesystem::path export_folder() const;
    Settings read_settings();
    void wait_for_writes_to(const std::filesystem::path& path);
    std::filesystem::path dated_path(std::string_view kind, std::string_view extension) const;

    Folders folders_;
    Notices& notices_;
    Page* page_;
    std::list<Write> writes_;
    Settings stored_settings_;
    /// The settings that are being written. They become `stored_settings_` when the write succeeds.
    Settings settings_written_;
    std::string settings_failure_;
    int failures_ = 0;
};

}  // namespace scree
