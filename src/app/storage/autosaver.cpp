#include "app/storage/autosaver.hpp"

#include "scree/base/background.hpp"
#include "scree/files/disk.hpp"
#include "scree/files/file_names.hpp"
#include "scree/game/hash.hpp"

namespace scree {

std::string Autosaver::name() const {
    const Library::Entry entry = library_.entry_of(world_->file);
    std::error_code ignored;
    return entry.is_kept() && exists(entry.location, ignored) ? entry.name : world_->name;
}

std::filesystem::path Autosaver::path_to_save_as() const {
    // In a browser, a file that was opened from the device lies outside the folder that the browser stores.
    const bool is_in_reach = !platform::is_browser() || world_->saved_as.parent_path() == library_.folder();
    if (!world_->saved_as.empty() && is_in_reach) return world_->saved_as;
    return free_path(library_.folder(), as_file_name(name()), file_extensions[0]);
}

std::shared_ptr<WorldIdentity> Autosaver::identity_for(const std::filesystem::path& file,
                                                       const std::string& title) const {
    auto identity = std::make_shared<WorldIdentity>(WorldIdentity{.name = title, .file = file});
    const Library::Entry entry = library_.entry_of(file);
    const bool is_save = file.extension() == file_extensions[0];
    if (is_save || title.empty()) identity->name = entry.name;
    if (identity->name.empty()) identity->name = Library::untitled;
    if (is_save && !entry.is_kept()) identity->saved_as = resolved(file);
    return identity;
}

void Autosaver::switch_to(const std::shared_ptr<WorldIdentity>& next, const Timeline& timeline) {
    world_ = next;
    kept_revision_ = timeline.revision();
}

void Autosaver::mark_modified() {
    if (!std::exchange(world_->is_modified, true)) seconds_left_ = std::min(seconds_left_, seconds_to_first);
}

void Autosaver::note_saved(const std::filesystem::path& path, Timeline& timeline) {
    // The world is autosaved first. Until then its file may be an earlier version of another world, which must
    // keep its name.
    keep(timeline);
    wait();
    world_->name = path.stem().string();
    world_->saved_as = resolved(path);
    try {
        if (const Library::Entry entry = library_.entry_of(world_->file);
            entry.is_kept() && world_->is_modified && failure().empty())
            library_.rename(entry, world_->name);
    } catch (const std::runtime_error&) {
        // The world keeps its old name in the library, which loses nothing.
        return;
    }
}

void Autosaver::note_deleted(const std::filesystem::path& location) {
    if (world_->file.parent_path() != location) return;
    world_->is_modified = false;
    world_->kept_hash = 0;
}

void Autosaver::keep(Timeline& timeline) {
    if (!world_->is_modified || kept_revision_ == timeline.revision()) return;
    keep(timeline.save(), timeline.world());
    kept_revision_ = timeline.revision();
}

void Autosaver::keep(Recording save, const World& world) {
    // A version's file name follows from the previous one's, so an earlier write has to end first.
    for (const Write& earlier : writes_)
        if (earlier.world == world_ && earlier.done.valid()) earlier.done.wait();
    collect();
    auto write = std::ranges::find(writes_, world_, &Write::world);
    if (write == writes_.end()) write = writes_.insert(write, Write{world_});
    world_->name = name();
    write->preview = preview_of(world, save.end->scene->title);
    write->save = std::move(save);
    start(*write);
}

void Autosaver::keep_as(const Recording& save) {
    if (world_->is_modified) keep(save, save.end->world.restore());
}

void Autosaver::start(Write& write) {
    write.done = in_background([&library = library_, &write, world = *write.world] {
        // A world at rest goes on counting ticks, which is no reason for another version.
        const std::uint64_t hash = hash_of(*write.save.end);
        std::error_code ignored;
        if (hash == world.kept_hash && exists(world.file, ignored)) return std::pair(world.file, hash);
        return std::pair(
            library.keep(world.file, world.name, encode(FileKind::Save, write.save, write.preview)), hash);
    });
}

void Autosaver::collect() {
    writes_.remove_if([&](Write& write) {
        if (!write.done.valid() || write.done.wait_for(std::chrono::seconds(0)) != std::future_status::ready)
            return false;
        try {
            std::tie(write.world->file, write.world->kept_hash) = write.done.get();
            if (!write.failure.empty()) notices_.show_info("Your work is being kept again.");
            return true;
        } catch (const std::exception& failure) {
            if (std::exchange(write.failure, failure.what()) != failure.what())
                notices_.show_error(write.failure + " The game will try again, and asks before it quits.");
            return false;
        }
    });
}

bool Autosaver::update(double seconds, Timeline& timeline) {
    const std::string failure_before = failure();
    collect();
    const bool is_writing = std::ranges::any_of(writes_, [](const Write& write) { return write.done.valid(); });
    if ((seconds_left_ -= seconds) <= 0 && !is_writing) {
        seconds_left_ = seconds_between;
        keep(timeline);
        retry_failed_writes();
    }
    return failure() != failure_before;
}

void Autosaver::retry_failed_writes() {
    for (Write& write : writes_)
        if (!write.done.valid()) start(write);
}

void Autosaver::wait() {
    for (const Write& write : writes_)
        if (write.done.valid()) write.done.wait();
    collect();
}

std::string Autosaver::failure() const {
    const auto failed =
        std::ranges::find_if(writes_, [](const Write& write) { return !write.failure.empty(); });
    return failed != writes_.end() ? failed->failure : "";
}

void Autosaver::rescue_to(const std::filesystem::path& folder) {
    wait();
    for (; !writes_.empty(); writes_.pop_front()) {
        const Write& write = writes_.front();
        replace_file(free_path(folder, as_file_name(write.world->name), file_extensions[0]),
                     encode(FileKind::Save, write.save, write.preview));
    }
}

}  // namespace scree
