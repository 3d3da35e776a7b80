#pragma once

#include "app/panels/panels.hpp"
#include "app/storage/opener.hpp"

namespace scree {

/// The panel for playing together. It opens or joins a room, and then shows who is in it, and the chat.
class RoomPanel {
public:
    RoomPanel(Game& game, Opener& opener, Settings& settings, UiState& ui, Notices& notices)
        : game_(game), opener_(opener), settings_(settings), ui_(ui), notices_(notices) {}

    void draw(Gui& gui, FreeArea& space);
    /// Shows new lines of chat as notices, unless the panel is open.
    void announce_chat();

private:
    void draw_start();
    void draw_invitation(NetworkRoom& room);
    static void draw_members(const Gui& gui, const NetworkRoom& room);
    void draw_chat(const NetworkRoom& room);

    Game& game_;
    Opener& opener_;
    Settings& settings_;
    UiState& ui_;
    Notices& notices_;

    NetworkRoom::Reach reach_ = NetworkRoom::Reach::ThisComputer;
    std::string link_;
    std::string line_;
    bool keeps_typing_ = false;
    std::uint64_t lines_seen_ = 0;
};

}  // namespace scree
