#pragma once

#include <future>
#include <list>

#include "app/session/notices.hpp"
#include "scree/files/library.hpp"
#include "scree/files/saves/world_file.hpp"
#include "scree/game/timeline.hpp"

namespace scree {

/// The name and the files of one world that has been open in this window. It outlives the world's turn on
/// screen, because undo may lead back to it.
struct WorldIdentity {
    std::string name;
    /// The world's last autosave, or else the file that it was opened from.
    std::filesystem::path file;
    std::filesystem::path saved_as;  ///< The save that the world was opened from, or was last saved as.
    bool is_modified = false;        ///< The player has changed the world, so it is autosaved.
    /// The hash of the world in its last autosave.
    std::uint64_t kept_hash = 0;
};

/// The autosave. It keeps every world that the player modifies in the library, as a series of versions. Worlds
/// are encoded and written on other threads. A world that cannot be written is held in memory and retried, even
/// after another has been opened.
class Autosaver {
public:
    /// The delay from the first change to the first version, and the interval between versions.
    static constexpr double seconds_to_first = 5;
    static constexpr double seconds_between = 30;

    Autosaver(Library library, Notices& notices) : library_(std::move(library)), notices_(notices) {}

    const Library& library() const { return library_; }
    const WorldIdentity& world() const { return *world_; }
    bool is_in_library() const { return library_.entry_of(world_->file).is_kept(); }
    /// The open world's name, which the player may have changed in the library.
    std::string name() const;
    /// The path that the Save dialog suggests: the open world's own save if it has one, and otherwise an unused
    /// path.
    std::filesystem::path path_to_save_as() const;
    /// Makes the identity of a world that is opened from `file`. The path is empty for a world that comes from
    /// no file.
    std::shared_ptr<WorldIdentity> identity_for(const std::filesystem::path& file,
                                                const std::string& title) const;
    /// Records that the timeline now holds another world. The previous world must have been kept first.
    void switch_to(const std::shared_ptr<WorldIdentity>& next, const Timeline& timeline);
    void mark_modified();
    /// Records that the player has saved the open world. A modified world takes the save's name in the library
    /// too.
    void note_saved(const std::filesystem::path& path, Timeline& timeline);
    /// Records that a library entry was deleted. If that is the open world, it is not autosaved again until the
    /// player modifies it.
    void note_deleted(const std::filesystem::path& location);

    /// Starts writing the open world, if the player has modified it and it has changed since the last write.
    void keep(Timeline& timeline);
    /// Starts writing an earlier state of the open world, if the player has modified the world.
    void keep_as(const Recording& save);
    /// Autosaves the world when that is due, and retries failed writes. Call it a few times a second. Returns
    /// whether `failure` has changed.
    bool update(double seconds, Timeline& timeline);
    void wait();
    void retry_failed_writes();
    /// Why a world could not be written, or an empty string. While a retry is under way, this is the cause of
    /// the last failure.
    std::string failure() const;
    /// Writes the worlds that could not be kept into another folder, as saves. Throws std::runtime_error.
    void rescue_to(const std::filesystem::path& folder);

private:
    struct Write {
        std::shared_ptr<WorldIdentity> world;
        Recording save;
        Preview preview;
        /// Valid while the write is running. Its result is the world's file and hash.
        std::future<std::pair<std::filesystem::path, std::uint64_t>> done;
        std::string failure;
    };

    void keep(Recording save, const World& world);
    void start(Write& write);
    void collect();

    Library library_;
    Notices& notices_;
    std::shared_ptr<WorldIdentity> world_ = std::make_shared<WorldIdentity>();
    /// The writes that are running or have failed, at most one for each world.
    std::list<Write> writes_;
    std::uint64_t kept_revision_ = 0;
    double seconds_left_ = seconds_between;
};

}  // namespace scree
