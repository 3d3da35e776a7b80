#include "app/storage/shutdown.hpp"

namespace scree {

void Shutdown::request() {
    // A save that is still being written may fail, and the player has to see that.
    const bool are_saves_written = storage_.finish();
    failure_ = persistence_.keep_all();
    is_confirmed_ = failure_.empty() && are_saves_written;
    if (failure_.empty()) return;
    // The world must not move on from the state that the dialog is about to save.
    game_.paused = true;
    ui_.dialog = Dialog::UnsavedWork;
}

void Shutdown::rescue_and_confirm(const std::filesystem::path& folder) {
    try {
        persistence_.rescue_to(folder);
        confirm();
    } catch (const std::runtime_error& error) {
        failure_ = error.what();
    }
}

bool Shutdown::finish() {
    gif_.stop();
    const bool is_kept = persistence_.keep_all().empty();
    return storage_.finish() && is_kept;
}

}  // namespace scree
