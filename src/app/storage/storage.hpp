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

/// Writes the settings, and the files that the player asks for. They are encoded and written on other threads,
/// so that play never waits.
class Storage {
public:
    struct Write {
        std::filesystem::path path;
        bool is_settings = false;
        std::atomic<float> progress = 0;
        std::future<void> done;
    };

    /// `page` is null but in a browser. There, saves and recordings are downloaded as well as stored, and
    /// pictures and exports are only downloaded.
    Storage(Folders folders, Notices& notices, Page* page)
        : folders_(std::move(folders)), notices_(notices), page_(page) {}

    const std::filesystem::path& folder() const { return folders_.data; }
    const std::list<Write>& writes() const { return writes_; }

    /// A broken file is reported and set aside.
    Settings load_settings();
    /// Does nothing if they are as they were last stored.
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
    /// Waits for all of them. Returns whether all went well, but for the settings, which are no work of the
    /// player's.
    bool finish();

private:
    using Encoder = std::function<std::string(std::atomic<float>& progress)>;

    void write(const std::filesystem::path& path, bool is_settings, Encoder encode);
    void deliver(const std::filesystem::path& path);
    /// Where a file goes that is for the player to take away.
    std::filesystem::path export_folder() const;
    Settings read_settings();
    void wait_for_writes_to(const std::filesystem::path& path);
    std::filesystem::path dated_path(std::string_view kind, std::string_view extension) const;

    Folders folders_;
    Notices& notices_;
    Page* page_;
    std::list<Write> writes_;
    Settings stored_settings_;
    Settings settings_written_;  ///< those that `stored_settings_` becomes when their write has ended
    std::string settings_failure_;
    int failures_ = 0;
};

}  // namespace scree
