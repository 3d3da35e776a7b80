#include "app/panels/room_panel.hpp"

#include <ranges>

#include "app/overlays/overlays.hpp"
#include "scree/base/text.hpp"
#include "scree/platform/system.hpp"

namespace scree {
namespace {

std::string wording_of(const message::Chat& line) {
    return line.name.empty() ? line.text : line.name + ": " + line.text;
}

}  // namespace

void RoomPanel::draw(Gui& gui, FreeArea& space) {
    if (begin_side_panel(gui, "room", "Play together", "Ctrl+I", 320, space)) ui_.show_room = false;
    bool leaves = false;
    if (NetworkRoom* room = game_.room()) {
        if (room->host() != nullptr) draw_invitation(*room);
        if (const net::Guest* guest = room->guest();
            guest != nullptr && guest->status() != net::Guest::Status::Playing)
            colored_text(guest->has_world() ? "The connection was lost. Rejoining…" : "Joining…", accent_color);
        leaves = button(room->host() != nullptr ? "Close the room" : "Leave the room");
        ImGui::Separator();
        draw_members(gui, *room);
        ImGui::Separator();
        draw_chat(*room);
    } else {
        draw_start();
    }
    end_panel();
    if (leaves) game_.leave_room();
}

void RoomPanel::draw_start() {
    text_field("Your name", settings_.name, "Your name");
    if (!platform::is_browser()) {
        ImGui::Separator();
        text("Invite friends into this world. Who can reach it?");
        choice_row(reach_, {"This computer", "My network"});
        if (primary_button("Open a room")) try {
                game_.host_room(reach_, settings_.name);
                ImGui::SetClipboardText(game_.room()->link().c_str());
                notices_.show_info("The link is on the clipboard. Send it to a friend.");
            } catch (const std::runtime_error& error) {
                notices_.show_error(std::string("The room cannot be opened: ") + error.what());
            }
    }
    ImGui::Separator();
    text("Or join somebody else's world.");
    text_field("Their link", link_, "Their link");
    if (button("Join")) opener_.join(link_);
    if (platform::is_browser()) dim_text("Only the desktop game can host a room.");
}

void RoomPanel::draw_invitation(NetworkRoom& room) {
    dim_text(room.link());
    if (primary_button("Copy the link")) {
        ImGui::SetClipboardText(room.link().c_str());
        notices_.show_info("The link is on the clipboard.");
    }
    ImGui::SameLine();
    if (button("New link")) room.host()->renew_key();
    tooltip("The old link stops working. Those who are here stay.");
}

void RoomPanel::draw_members(const Gui& gui, const NetworkRoom& room) {
    for (const message::Member& member : room.company().roster.members) {
        const bool is_manageable = room.host() != nullptr && member.person != 0;
        const char* remark = !member.is_connected             ? " (away)"
                             : member.is_spectator            ? " (watching)"
                             : member.person == room.person() ? " (you)"
                                                              : "";
        ImGui::PushID(member.person);
        label_item(member.name + remark, is_manageable ? gui.scaled(130) : ImGui::GetContentRegionAvail().x,
                   color_of_person(member.person));
        if (is_manageable) {
            ImGui::SameLine();
            if (flat_button("Watch only", member.is_spectator))
                room.host()->set_spectator(member.person, !member.is_spectator);
            ImGui::SameLine();
            if (flat_button("Remove")) room.host()->remove(member.person);
            tooltip("This also makes a new link, so that they cannot come back.");
        }
        ImGui::PopID();
    }
}

void RoomPanel::draw_chat(const NetworkRoom& room) {
    if (std::exchange(keeps_typing_, false)) focus_next_field();
    text_field("Chat", line_, "Say something");
    const bool has_ended_typing = ImGui::IsItemDeactivated() && ui_.requests.confirm;
    if ((button("Send") || has_ended_typing) && !words_of(line_).empty()) {
        room.say(abridged(std::exchange(line_, {}), net::limits::longest_chat));
        keeps_typing_ = has_ended_typing && !Gui::current().is_touch_layout();
    }
    const ScrollingList list("chat");
    for (const message::Chat& line : std::views::reverse(room.company().chat))
        line.name.empty() ? dim_text(line.text) : text(wording_of(line));
}

void RoomPanel::announce_chat() {
    const NetworkRoom* room = game_.room();
    const std::uint64_t seen = std::exchange(lines_seen_, room != nullptr ? room->company().lines_in_all : 0);
    if (lines_seen_ > seen && !ui_.show_room) notices_.show_info(wording_of(room->company().chat.back()));
}

}  // namespace scree
