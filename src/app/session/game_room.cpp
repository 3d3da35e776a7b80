// How the open world is shared with a room, or follows one.
#include "app/session/game.hpp"

namespace scree {

void Game::host_room(NetworkRoom::Reach reach, const std::string& name) {
    leave_room();
    choose_engine({});
    history_->playback.reset();
    room_ = std::make_unique<NetworkRoom>(reach, name);
    // Once the room has closed, one undo goes back to before it.
    timeline().mark();
    timeline().keep_journal(true);
}

void Game::join_room(const net::Invitation& invitation, const std::string& name) {
    leave_room();
    choose_engine({});
    history_->playback.reset();
    timeline().mark();
    room_ = std::make_unique<NetworkRoom>(invitation, name);
    room_->guest()->before_another_world = [this] {
        autosaver_.keep(timeline());
        has_another_world_ = true;
    };
    paused = true;
    notices_.show_info("Joining the room…");
}

void Game::say_goodbye() {
    if (room_) std::exchange(room_, nullptr)->say_goodbye(timeline(), room_time_);
    timeline().keep_journal(false);
}

void Game::leave_room() {
    if (!room_) return;
    const bool has_shared_world = room_->host() != nullptr || room_->guest()->has_world();
    const PersonId own = person();
    say_goodbye();
    if (has_shared_world) timeline().obey({PlayAlone{}, own});
}

const Person& Game::own_state() const {
    return shown().person(person());
}

Steering Game::own_steering() const {
    Steering steering = own_state().steering;
    if (is_guest())
        for (const net::Guest::Pending& each : room_->guest()->pending())
            if (const auto* sent = std::get_if<Steering>(&each.order->command)) steering = *sent;
    return steering;
}

bool Game::awaits_paste() const {
    return is_guest() && std::ranges::any_of(room_->guest()->pending(), [](const net::Guest::Pending& each) {
               return std::holds_alternative<Paste>(each.order->command);
           });
}

/// In a room nobody can know at once whether a command changes anything, so each one counts.
bool Game::give_order(Command command, bool is_of_action) {
    using Role = Order::Role;
    // Handling things leaves nothing that an undo in a room could take back.
    const bool is_recorded =
        is_of_action && std::visit(
                            []<class Kind>(const Kind&) {
                                return !is_any_of<Kind, Grab, Pull, LetGo, Toggle, Carry, Undo, Challenge>;
                            },
                            command);
    const Role role = !is_recorded                           ? Role::Unrecorded
                      : std::exchange(begins_action_, false) ? Role::BeginsAction
                                                             : Role::ContinuesAction;
    if (room_->host() != nullptr) {
        timeline().obey({std::move(command), 0, role});
        return true;
    }
    const std::string refusal = room_->guest()->give(std::move(command), role);
    if (!refusal.empty() && is_of_action) notices_.show_info(refusal);
    return refusal.empty();
}

bool Game::is_left_to_host(const char* what) {
    if (is_guest()) notices_.show_info(std::string("Only the host can ") + what + ".");
    return is_guest();
}

Game::RoomNews Game::update_room(double now) {
    if (!room_) return RoomNews::None;
    room_time_ = now;
    const auto state = [&] {
        return std::tuple(timeline().revision(), room_->company().roster, room_->company().cursors,
                          room_->company().lines_in_all);
    };
    const auto before = state();
    const std::uint64_t revision = timeline().revision();
    room_->update(timeline(), now, paused);
    const bool has_changed = state() != before;
    if (room_->host() != nullptr && timeline().revision() != revision) note_player_edit();
    report_errors();

    if (!is_guest()) return has_changed ? RoomNews::Change : RoomNews::None;
    return follow_host() ? RoomNews::NewWorld : has_changed || !room_ ? RoomNews::Change : RoomNews::None;
}

/// Returns whether the host has sent another world since the last call.
bool Game::follow_host() {
    net::Guest& guest = *room_->guest();
    const bool is_another = std::exchange(has_another_world_, false) && guest.has_world();
    if (is_another) {
        timeline().number_opened_world();
        begin_world({}, timeline().sandbox().scene().title);
        opened_ = Save{timeline().save()};
        script_files_.clear();
        if (guest.worlds_received() == 1) notices_.show_info("You have joined the room.");
    }
    paused = guest.company().roster.is_paused || !guest.has_world();
    for (const std::string& remark : guest.take_remarks()) notices_.show_info(remark);
    if (const auto report = guest.take_bug_report()) try {
            notices_.show_error(net::keep_bug_report(*report, autosaver_.library().folder()));
        } catch (const std::runtime_error& error) {
            notices_.show_error(error.what());
        }
    if (guest.has_ended()) {
        const bool has_world = guest.has_world();
        const std::string cause = guest.failure().empty() ? "The host has closed the room."
                                                          : "You are not in the room: " + guest.failure();
        notices_.show_error(cause + (has_world ? " The world is yours to play on alone." : ""));
        if (has_world) autosaver_.mark_modified();
        leave_room();
    }
    return is_another;
}

}  // namespace scree
