#pragma once

#include "app/editing/editor.hpp"
#include "app/session/ui_state.hpp"

namespace scree {

/// The entry point for all that the player opens: worlds, recordings, pictures, stamps, material files and
/// share codes. It reports a failure as a notice, and then leaves the open world as it is.
class Opener {
public:
    /// `on_world_opened` is called each time that another world has been opened.
    Opener(Game& game, const Autosaver& autosaver, const Settings& settings, Editor& editor, UiState& ui,
           Notices& notices, std::function<void()> on_world_opened);

    /// `file` is where the world comes from, or empty if it comes from no file.
    void open(Opening opening, const std::filesystem::path& file = {});
    /// Joins the room that a link invites to.
    void join(const std::string& link);
    /// Opens the current world again from its start.
    void reset();
    /// Starts the open challenge again.
    void retry();
    /// Opens a file of any kind. For a picture with no `matching`, it opens the dialog that asks for one.
    void open_file(const std::filesystem::path& path, std::optional<Matching> matching = {});
    /// Opens the newest state of an entry of the library.
    void open_entry(const Library::Entry& entry);
    /// Opens the world in a share code, or starts pasting the clip in it. `name` says in messages where the
    /// text came from.
    void open_code(const std::string& text, const std::string& name);

    /// Shows the open scene's description as a notice, or its caveat if it has one.
    void introduce_scene();

    /// The world that was played last, which is offered at the start until the player does something else.
    const std::optional<Library::Entry>& resume_offer() const { return resume_offer_; }
    void dismiss_offer() { resume_offer_.reset(); }

private:
    void open_by_kind(const std::filesystem::path& path, std::optional<Matching> matching);
    void start_pasting(Clip clip);

    Game& game_;
    const Autosaver& autosaver_;
    const Settings& settings_;
    Editor& editor_;
    UiState& ui_;
    Notices& notices_;
    std::function<void()> on_world_opened_;
    std::optional<Library::Entry> resume_offer_;
};

}  // namespace scree
