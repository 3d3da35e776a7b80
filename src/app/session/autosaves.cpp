#include "app/session/autosaves.hpp"

#include <fmt/format.h>

namespace scree {

Autosaves::Autosaves(const std::filesystem::path& folder) {
    std::error_code ignored;
    create_directories(folder, ignored);
    remove_stale_drafts(folder);

    for (int number = 1;; ++number) {
        const std::string stem = number == 1 ? "autosave" : fmt::format("autosave-{}", number);
        const std::filesystem::path file = folder / (stem + ".scree");
        const std::filesystem::path lock_file = folder / fmt::format(".{}.lock", stem);
        if (claim_ && !exists(lock_file, ignored) && !exists(file, ignored)) return;

        auto lock = std::make_unique<FileLock>(lock_file);
        if (lock->was_refused()) continue;
        if (exists(file, ignored) &&
            (!offer_ || last_write_time(file, ignored) > last_write_time(*offer_, ignored)))
            offer_ = file;
        if (claim_) continue;
        claim_ = std::move(lock);
        path_ = file;
    }
}

std::filesystem::path Autosaves::previous_path() const {
    return path_.parent_path() / (path_.stem().string() + "-previous.scree");
}

}  // namespace scree
