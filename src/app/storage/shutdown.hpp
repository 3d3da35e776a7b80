#pragma once

#include "app/session/ui_state.hpp"
#include "app/storage/gif_recorder.hpp"
#include "app/storage/persistence.hpp"

namespace scree {

/// The procedure for quitting. It writes the player's work first, and asks the player if that fails.
class Shutdown {
public:
    Shutdown(Game& game, Persistence& persistence, Storage& storage, GifRecorder& gif, UiState& ui)
        : game_(game), persistence_(persistence), storage_(storage), gif_(gif), ui_(ui) {}

    /// Confirms the shutdown if everything can be written. If a world or a material cannot, it opens the dialog
    /// that asks what to do.
    void request();
    /// Writes the unsaved work into another folder, and confirms the shutdown if that succeeds.
    void rescue_and_confirm(const std::filesystem::path& folder);
    /// Confirms the shutdown, even if work is unsaved.
    void confirm() { is_confirmed_ = true; }

    /// Whether the window should close.
    bool is_confirmed() const { return is_confirmed_; }
    /// Why the work could not be written at the last attempt, or an empty string.
    const std::string& failure() const { return failure_; }

    /// Does the last writes as the window closes, including a GIF that is being recorded. Returns whether all
    /// of them succeeded.
    bool finish();

private:
    Game& game_;
    Persistence& persistence_;
    Storage& storage_;
    GifRecorder& gif_;
    UiState& ui_;
    bool is_confirmed_ = false;
    std::string failure_;
};

}  // namespace scree
