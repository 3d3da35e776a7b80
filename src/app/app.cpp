#include "scree/app/app.hpp"

#include <chrono>
#include <thread>
#include <utility>

#include "app/hotkeys.hpp"
#include "app/pacer.hpp"
#include "app/panels/panels.hpp"
#include "app/pointer.hpp"
#include "scree/render/renderer.hpp"

namespace scree {
namespace {

/// How long an idle window sleeps, in seconds, before it looks at the material files again.
constexpr double idle_sleep = 0.25;
/// ImGui takes a few frames to settle after an input.
constexpr int frames_to_settle = 4;

double now() {
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

class App {
public:
    App(Launch launch, Workers& workers, Outputs& outputs)
        : window_(launch.window_size), session_(std::move(launch), workers, outputs) {}

    Sandbox& run() {
        pacer_.hold(now());
        draw();
        while (!window_.should_close() && !session_.quitting) {
            const std::vector<Event> events = wait();
            advance_time();
            for (const Event& event : events) std::visit([&](const auto& each) { handle(each); }, event);
            if (!events.empty()) frames_owed_ = frames_to_settle;
            do_chores();
            if (frames_owed_ > 0 && !window_.is_minimized()) draw();
        }
        return session_.sandbox();
    }

private:
    bool is_moving() { return !session_.paused && (!session_.sandbox().at_rest() || session_.brush.is_down()); }

    /// Not every display has vertical sync, so frames are limited here, to one a tick.
    std::vector<Event> wait() {
        if (!is_moving() && (frames_owed_ == 0 || window_.is_minimized()))
            return window_.wait_for_events(idle_sleep);
        const double pause =
            session_.paused ? last_frame_ + Pacer::tick_length - now() : pacer_.until_next_tick(now());
        std::this_thread::sleep_for(std::chrono::duration<double>(pause));
        return window_.wait_for_events(0);
    }

    void advance_time() {
        if (is_moving()) frames_owed_ = frames_to_settle;
        if (session_.paused)
            pacer_.hold(now());
        else
            pacer_.catch_up(now, [&] { session_.tick(); });
    }

    void do_chores() {
        const double elapsed = now() - last_chores_;
        if (elapsed < idle_sleep) return;
        last_chores_ = now();
        const bool noticed = session_.notice.seconds_left > 0;
        session_.notice.seconds_left -= elapsed;
        const bool expired = noticed && session_.notice.seconds_left <= 0;
        if (session_.reload_materials() || expired) frames_owed_ = std::max(frames_owed_, 2);
    }

    void handle(const PointerMoved& event) { pointer_.move(session_, event); }
    void handle(const ButtonChanged& event) {
        pointer_.click(session_, event, gui_.covers(pointer_.position()));
    }
    void handle(const KeyChanged& event) { press_key(session_, event); }
    void handle(const FileDropped& event) { session_.open_file(event.path); }
    void handle(const Exposed& /*event*/) {}
    void handle(const WheelTurned& event) {
        if (!gui_.covers(pointer_.position())) pointer_.scroll(session_, event);
    }

    void draw() {
        last_frame_ = now();
        frames_owed_ = std::max(0, frames_owed_ - 1);
        const bool over_world = !gui_.covers(pointer_.position()) || pointer_.is_held();
        gui_.begin_frame();
        Room room{{}, Gui::size()};
        draw_status_bar(gui_, session_, room,
                        over_world ? std::optional(pointer_.cell(session_)) : std::nullopt);
        if (session_.show_palette) draw_palette(gui_, session_, room);
        const Point corner = gui_.to_pixels(room.first);
        session_.camera.frame(Rect::sized(corner, gui_.to_pixels(room.last) - corner),
                              session_.world().grid.size());

        if (session_.move_camera()) frames_owed_ = frames_to_settle;
        pointer_.move(session_, {pointer_.position()});

        if (std::exchange(generation_, session_.generation()) != session_.generation()) greet_new_world();
        renderer_.draw(session_.world(), session_.camera, window_.framebuffer_size());
        if (session_.show_grounding) draw_grounding(gui_, session_, room);
        draw_joints(gui_, session_);
        if (over_world) draw_cursor(gui_, session_, pointer_.cell(session_));
        if (session_.show_debug) debug_.draw(gui_, session_, room, renderer_.chunks_uploaded());
        if (session_.show_help) draw_help(gui_, session_, room);
        draw_notice(gui_, session_, room);
        Gui::end_frame();
        window_.present();
    }

    void greet_new_world() {
        renderer_.forget_world();
        const std::string& title = session_.sandbox().scene().title;
        window_.set_title(title.empty() ? "Scree" : title + " - Scree");
    }

    Window window_;
    Gui gui_{window_};
    Renderer renderer_;
    Session session_;
    Pointer pointer_;
    Pacer pacer_;
    DebugOverlay debug_;
    int generation_ = -1;
    int frames_owed_ = frames_to_settle;
    double last_frame_ = 0;
    double last_chores_ = now();
};

}  // namespace

void play(Launch launch, Workers& workers, Outputs& outputs) {
    App app(std::move(launch), workers, outputs);
    outputs.finish(app.run());
}

}  // namespace scree
