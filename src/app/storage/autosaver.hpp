#pragma once

#include <future>
#include <list>

#include "app/session/notices.hpp"
#include "scree/files/library.hpp"
#include "scree/files/saves/world_file.hpp"
#include "scree/game/timeline.hpp"

namespace scree {

/// What the game knows of one world that has been open in this window. Undo may lead back to it.
struct WorldIdentity {
    std::string name;
    std::filesystem::path file;      ///< the version that it was last kept as, or else what it was opened from
    std::filesystem::path saved_as;  ///< the save that it was opened from, or last saved as
    bool is_modified = false;        ///< the player has changed it, so it is kept
    std::uint64_t kept_hash = 0;
};

/// Keeps every world that the player touches in the library, as they play. Worlds are encoded and written on
/// other threads. One that cannot be written is held in memory and tried again, even after another has been
/// opened.
class Autosaver {
public:
    /// From the first touch to the first version, and between two versions.
    static constexpr double seconds_to_first = 5;
    static constexpr double seconds_between = 30;

    Autosaver(Library library, Notices& notices) : library_(std::move(library)), notices_(notices) {}

    const Library& library() const { return library_; }
    const WorldIdentity& world() const { return *world_; }
    bool is_in_library() const { return library_.entry_of(world_->file).is_kept(); }
    /// The open world's name, which the player may have changed in the library.
    std::string name() const;
    /// What Save suggests: the open world's own save if it has one, and otherwise a path that is free.
    std::filesystem::path path_to_save_as() const;
    /// For a world that is opened from this file, or with an empty path from none.
    std::shared_ptr<WorldIdentity> identity_for(const std::filesystem::path& file,
                                                const std::string& title) const;
    /// Says that the timeline now has another world. The one before must have been kept.
    void switch_to(const std::shared_ptr<WorldIdentity>& next, const Timeline& timeline);
    void mark_modified();
    /// A world that the player has touched takes the save's name in the library too.
    void note_saved(const std::filesystem::path& path, Timeline& timeline);
    /// The open world, if it is the one at that location, is not kept again until the player touches it.
    void note_deleted(const std::filesystem::path& location);

    /// Starts writing the open world, if it is touched and has changed.
    void keep(Timeline& timeline);
    /// The same, for the open world as it was at another moment.
    void keep_as(const Recording& save);
    /// To be called a few times a second: keeps the world when that is due, and tries failed writes again.
    /// Returns whether `failure` has changed.
    bool update(double seconds, Timeline& timeline);
    void wait();
    void retry_failed_writes();
    /// Why a world is not in the library, or nothing. A write that is under way counts as its last try did.
    std::string failure() const;
    /// Writes the worlds that could not be kept into another folder, as saves. Throws std::runtime_error.
    void rescue_to(const std::filesystem::path& folder);

private:
    struct Write {
        std::shared_ptr<WorldIdentity> world;
        Recording save;
        Preview preview;
        /// While it runs. It gives the world's file and hash.
        std::future<std::pair<std::filesystem::path, std::uint64_t>> done;
        std::string failure;
    };

    void keep(Recording save, const World& world);
    void start(Write& write);
    void collect();

    Library library_;
    Notices& notices_;
    std::shared_ptr<WorldIdentity> world_ = std::make_shared<WorldIdentity>();
    std::list<Write> writes_;  ///< under way or failed; at most one for each world
    std::uint64_t kept_revision_ = 0;
    double seconds_left_ = seconds_between;
};

}  // namespace scree
