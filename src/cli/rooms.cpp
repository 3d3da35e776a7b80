#include "cli/rooms.hpp"

#include <iostream>
#include <thread>

#include "scree/app/events.hpp"
#include "scree/base/background.hpp"
#include "scree/base/error.hpp"
#include "scree/base/text.hpp"
#include "scree/files/library.hpp"
#include "scree/files/saves/world_file.hpp"
#include "scree/files/scenes/scene_file.hpp"
#include "scree/files/settings.hpp"
#include "scree/net/guest.hpp"
#include "scree/net/host.hpp"

namespace scree {
namespace {

constexpr double tick_length = 1.0 / ticks_per_second;

/// Gives the network a moment, between looks at what has come.
void nap() {
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
}

void print_new_lines(const net::Company& company, std::uint64_t& printed) {
    const auto fresh = std::min<std::uint64_t>(
        company.lines_in_all - std::exchange(printed, company.lines_in_all), company.chat.size());
    for (auto line = company.chat.end() - static_cast<std::ptrdiff_t>(fresh); line != company.chat.end();
         ++line)
        if (line->name.empty())
            print_message(line->text);
        else
            std::cerr << '<' << line->name << "> " << line->text << '\n';
}

/// Writes a server's world now and then: to the file of --save, or else to the player's library.
class ServerAutosave {
public:
    explicit ServerAutosave(std::string file) : file_(std::move(file)) {}

    void update(Timeline& timeline, double now) {
        constexpr double seconds_between = 30;
        if (now - last_time_.value_or(now) < seconds_between)
            return void(last_time_ = last_time_.value_or(now));
        last_time_ = now;
        try {
            wait();
        } catch (const std::runtime_error& error) {
            print_message(error.what());
        }
        start(timeline);
    }

    /// With --save, the last write is that of the outputs.
    void finish(Timeline& timeline) {
        if (writing_.valid()) writing_.wait();
        if (!file_.empty()) return;
        start(timeline);
        wait();
        if (!version_.empty()) print_message("the world is kept in " + version_.string());
    }

private:
    void start(Timeline& timeline) {
        // A file that is no ordinary one, such as a pipe, can take only one save.
        if (is_stream(file_)) return;
        const std::string& title = timeline.sandbox().scene().title;
        writing_ = in_background([this, save = timeline.save(), preview = preview_of(timeline.world(), title)] {
            const std::string bytes = encode(FileKind::Save, save, preview);
            if (!file_.empty()) return replace_file(file_, bytes);
            version_ = Library(Folders::of_player().data)
                           .keep(version_, preview.title.empty() ? "Room" : preview.title, bytes);
        });
    }
    void wait() {
        if (writing_.valid()) writing_.get();
    }

    std::string file_;
    std::filesystem::path version_;
    std::optional<double> last_time_;
    std::future<void> writing_;
};

/// Reads the draws of --play. They may name any material of the room's world.
std::deque<TimedCommand> strokes_of(const std::string& file, const World& world) {
    if (file.empty()) return {};
    const Opening opening = read_opening(file, world.materials->catalogue(), Matching::NearestMaterial);
    const auto* scene = std::get_if<Scene>(&opening);
    if (scene == nullptr) throw InputError({file}, "--play needs a scene.");
    std::deque strokes(scene->draws.begin(), scene->draws.end());
    std::ranges::stable_sort(strokes, {}, &TimedCommand::tick);
    return strokes;
}

void print_remarks(net::Guest& guest) {
    for (const std::string& remark : guest.take_remarks()) print_message(remark);
    if (const auto report = guest.take_bug_report())
        print_message(net::keep_bug_report(*report, Folders::of_player().data));
}

}  // namespace

void serve(const Options& options, const Opening& opening, const SharedCatalogue& materials) {
    if (std::holds_alternative<Recording>(opening))
        throw InputError({options.file}, "a recording cannot be hosted. Give a scene or a save.");
    platform::hold_requests_to_quit();
    Workers workers(options.threads);
    Outputs outputs(options.outputs);
    // A budget of one byte keeps only the last keyframe, which is all that a save needs.
    Timeline timeline(workers, {.budget = 1});
    start(opening, timeline, materials, options.material_files);
    timeline.keep_journal(true);

    platform::Network network;
    net::Host host({});
    const std::uint16_t port =
        network.listen(options.room.address, options.room.port, net::read_site(options.room.site));
    const bool is_any = is_one_of<std::string>(options.room.address, {"0.0.0.0", "::"});
    std::cout << net::Invitation{{.host = is_any ? network.local_address() : options.room.address,
                                  .port = port},
                                 host.key()}
                     .url()
              << std::endl;

    std::uint64_t lines_printed = 0;
    const auto attend = [&](bool is_paused) {
        while (auto link = network.accept()) host.admit(std::move(link), seconds_now());
        host.update(timeline, seconds_now(), is_paused);
        print_new_lines(host.company(), lines_printed);
        for (const Complaint& complaint : timeline.take_complaints())
            if (!complaint.person) print_message(as_one_line(complaint.cause, 400));
    };
    for (; host.connected_guests() < options.room.guests_to_wait_for && !platform::is_asked_to_quit(); nap())
        attend(true);

    ServerAutosave autosave(options.outputs.save);
    outputs.observe(timeline);
    double due = seconds_now();
    for (std::int64_t done = 0; done < options.ticks.value_or(INT64_MAX) && !platform::is_asked_to_quit();
         attend(false)) {
        if (seconds_now() < due) {
            nap();
            continue;
        }
        // A world that is slower than life just runs slowly, and does not race afterward.
        due = std::max(due + tick_length, seconds_now() - 6 * tick_length);
        timeline.tick();
        ++done;
        outputs.observe(timeline);
        autosave.update(timeline, seconds_now());
    }

    constexpr double seconds_to_say_goodbye = 5;
    host.close();
    attend(true);
    const auto goodbye = [&] {
        for (const double end = seconds_now() + seconds_to_say_goodbye;
             host.connected_guests() > 0 && seconds_now() < end; nap())
            attend(true);
    };
    // The world is written first, in case the program is not given the time to wait for its guests.
    std::exception_ptr failure;
    try {
        autosave.finish(timeline);
    } catch (const std::runtime_error&) {
        failure = std::current_exception();
    }
    outputs.finish(timeline);
    goodbye();
    if (failure) std::rethrow_exception(failure);
}

void join_headless(const Options& options) {
    const net::Invitation invitation = net::Invitation::parse(options.room.invitation);
    platform::hold_requests_to_quit();
    Workers workers(options.threads);
    Outputs outputs(options.outputs);
    Timeline timeline(workers, {.budget = 1});
    platform::Network network;
    net::Guest guest([&] { return network.connect(invitation.endpoint, net::limits::longest_host_message); },
                     invitation.key, options.room.name);

    std::optional<std::int64_t> joined_at;
    std::deque<TimedCommand> strokes;
    std::uint64_t lines_printed = 0;
    while (!guest.has_ended() && !platform::is_asked_to_quit()) {
        guest.update(timeline, seconds_now());
        print_new_lines(guest.company(), lines_printed);
        print_remarks(guest);
        if (guest.has_world() && !joined_at) {
            joined_at = timeline.world().tick;
            strokes = strokes_of(options.room.strokes, timeline.world());
            outputs.observe(timeline);
        }
        for (; !strokes.empty() && strokes.front().tick <= timeline.world().tick - *joined_at;
             strokes.pop_front())
            if (const std::string refusal = guest.give(strokes.front().command, Order::Role::BeginsAction);
                !refusal.empty())
                print_message(InputError({options.room.strokes, strokes.front().line}, refusal).what());
        if (!guest.take_tick()) {
            nap();
            continue;
        }
        timeline.tick();
        outputs.observe(timeline);
    }
    guest.leave();
    if (guest.has_world()) outputs.finish(timeline);
    if (guest.status() == net::Guest::Status::Failed) throw std::runtime_error(guest.failure());
}

}  // namespace scree
