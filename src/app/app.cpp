#include "scree/app/app.hpp"

#include <chrono>
#include <thread>

#include "app/frontend.hpp"
#include "app/window/audio_output.hpp"
#include "app/window/exit_hook.hpp"
#include "app/window/gui_backend.hpp"
#include "app/window/keyboard_layout.hpp"
#include "app/window/pacer.hpp"
#include "scree/files/file_names.hpp"
#include "scree/platform/system.hpp"
#include "scree/render/frame_timer.hpp"
#include "scree/render/gl.hpp"
#include "scree/render/renderer.hpp"

namespace scree {

namespace {

/// How long an idle window sleeps, in seconds, before it runs its periodic tasks again.
constexpr double idle_sleep = 0.25;
/// ImGui takes a few frames to settle after an input.
constexpr int frames_to_settle = 4;

/// The window, and the objects that belong to its OpenGL context.
struct Display final : Frontend::Host {
    Display(std::optional<Point> size, bool is_touch_screen) : window(size), is_touched(is_touch_screen) {}

    Screen screen() const override {
        Screen screen = window.screen();
        screen.is_touched = is_touched;
        return screen;
    }
    void begin_frame(bool has_new_fonts) override { GuiBackend::begin_frame(has_new_fonts); }
    void send_key(const KeyChanged& event, bool is_typing) override { gui_backend.send_key(event, is_typing); }
    int chunks_uploaded() const override { return renderer.chunks_uploaded(); }

    Window window;
    bool is_touched;
    Gui gui;
    GuiBackend gui_backend{window};
    Renderer renderer;
    FrameTimer frame_timer;
};

/// The main loop. It passes the window's input to the session, runs the ticks that are due, and draws.
class App final : public Loop {
public:
    App(const Launch& launch, Workers& workers, Outputs& outputs)
        : display_(std::in_place, launch.window_size,
                   launch.page != nullptr && launch.page->has_touch_screen()),
          session_(launch, Folders::of_player(), workers, outputs) {}

    Session& session() { return session_; }

    void run() {
        draw();
        pacer_.hold(seconds_now());
        while (!session_.shutdown.is_confirmed() && !platform::is_asked_to_quit()) {
            wait();
            frame();
            if (!display_->window.take_request_to_close()) continue;
            session_.shutdown.request();
            frames_to_draw_ = frames_to_settle;
        }
    }

    void frame() override {
        append(pending_events_, display_->window.take_events());
        update_room();
        advance_time();
        handle_events();
        update_room();
        if (frontend_->update(seconds_now())) frames_to_draw_ = frames_to_settle;
        run_periodic_tasks();
        audio_.refill();
        if (gl::is_context_lost()) reopen_display();
        if (frames_to_draw_ > 0 && !display_->window.is_minimized()) draw();
    }

    void open_file(const std::filesystem::path& path) override {
        session_.opener.open_file(path);
        frames_to_draw_ = frames_to_settle;
    }

    void open_code(const std::string& text, const std::string& name) override {
        session_.opener.open_code(text, name);
        frames_to_draw_ = frames_to_settle;
    }

    void send(InputEvent event) override {
        if (auto* key = std::get_if<KeyChanged>(&event); key != nullptr && key->typed != 0)
            KeyboardLayout::note_typed(*key, key->typed);
        pending_events_.push_back(std::move(event));
    }

    void settle() override {
        handle_events();
        frontend_->settle();
    }

    std::optional<TextEntry> text_entry() const override { return display_->gui.text_entry(); }
    void set_text(const std::string& text) override {
        display_->gui.set_text(text);
        frontend_->lay_out();
        frames_to_draw_ = frames_to_settle;
    }
    void scroll_text(float pixels) override {
        display_->gui.set_page_scroll(pixels);
        frames_to_draw_ = frames_to_settle;
    }
    void stop_typing() override {
        display_->gui.stop_typing();
        frontend_->lay_out();
        frames_to_draw_ = frames_to_settle;
    }

    std::span<const Control> controls() const override { return display_->gui.controls(); }
    Vec2 pixel_of(Vec2 cell) const override { return session_.camera.to_pixel(cell); }
    bool keep_work() override { return session_.persistence.keep_all().empty(); }

private:
    bool is_stopped() const {
        return session_.game.paused && !session_.ticks.is_rewinding() && !session_.ticks.is_behind_host();
    }

    void update_room() {
        if (session_.update_room(seconds_now())) frames_to_draw_ = std::max(frames_to_draw_, 2);
    }

    /// Not every display has vertical sync, so frames are limited here, to one a tick.
    void wait() {
        if (!session_.ticks.is_moving() && (frames_to_draw_ == 0 || display_->window.is_minimized()))
            return display_->window.wait_for_events(session_.game.room() != nullptr ? Pacer::tick_length
                                                                                    : idle_sleep);
        const double pause = is_stopped() ? last_frame_ + Pacer::tick_length - seconds_now()
                                          : pacer_.until_next_tick(seconds_now());
        std::this_thread::sleep_for(std::chrono::duration<double>(pause));
    }

    void handle_events() {
        const std::vector<InputEvent> events = std::exchange(pending_events_, {});
        for (const InputEvent& event : events) frontend_->handle(event);
        if (std::exchange(session_.editor.clipboard.supersedes_system_clipboard, false))
            display_->window.clear_clipboard();
        if (std::exchange(session_.ui.requests.paste, false)) session_.paste(display_->window.clipboard());
        if (!events.empty()) frames_to_draw_ = frames_for_input_ = frames_to_settle;
    }

    /// Keeps the window responsive during a slow tick. Without input it draws nothing, which leaves the cores
    /// to the tick.
    void handle_input_during_tick() {
        append(pending_events_, display_->window.take_events());
        audio_.refill();
        handle_events();
        if (frames_for_input_ > 0 && !display_->window.is_minimized()) draw();
    }

    void reopen_display() {
        session_.game.check_engine();
        const Point size = display_->window.framebuffer_size();
        const bool is_touched = display_->is_touched;
        frontend_.reset();
        display_.emplace(size, is_touched);
        frontend_.emplace(session_, display_->gui, *display_);
        generation_ = -1;
        frames_to_draw_ = frames_to_settle;
        session_.notices.show_error("The graphics driver was reset, so the window was opened anew.");
    }

    void advance_time() {
        audio_.set_volume(session_.settings.muted ? 0 : static_cast<float>(session_.settings.volume) / 100);
        if (session_.ticks.is_moving() || (!is_stopped() && display_->renderer.is_lively()))
            frames_to_draw_ = frames_to_settle;
        if (is_stopped()) return pacer_.hold(seconds_now());
        const double deadline = seconds_now() + session_.ticks.seconds_for_ticks();
        pacer_.catch_up(seconds_now, [&] {
            const std::int64_t before = session_.world().tick;
            session_.ticks.step_frame([&] { return seconds_now() > deadline; },
                                      [&] { handle_input_during_tick(); });
            if (session_.world().tick != before) play_sounds();
            display_->renderer.note(session_.ticks.events());
        });
    }

    void play_sounds() {
        if (session_.settings.muted || session_.game.gpu() != nullptr) return;
        Cues cues = listen_to(session_.world(), session_.ticks.events(), session_.camera.visible_cells());
        if (session_.ticks.is_rewinding()) cues[Bed::Rewind] = {0.4F, 0.4F};
        audio_.play(cues, session_.ticks.is_rewinding() ? 2 : Game::speeds.at(session_.game.speed));
    }

    void run_periodic_tasks() {
        if (session_.atom_log.update(session_.game.timeline())) frames_to_draw_ = frames_to_settle;
        if (seconds_now() - last_periodic_tasks_ < idle_sleep) return;
        const double elapsed = seconds_now() - last_periodic_tasks_;
        last_periodic_tasks_ += elapsed;
        if (session_.run_periodic_tasks(elapsed) || display_->gui.is_typing())
            frames_to_draw_ = std::max(frames_to_draw_, 2);
    }

    void draw() {
        last_frame_ = seconds_now();
        frames_to_draw_ = std::max(0, frames_to_draw_ - 1);
        frames_for_input_ = std::max(0, frames_for_input_ - 1);
        if (std::exchange(session_.ui.requests.full_screen, false)) display_->window.toggle_full_screen();
        if (frontend_->lay_out()) frames_to_draw_ = frames_to_settle;
        if (!session_.game.is_busy()) draw_world();
        display_->renderer.show(session_.camera, display_->window.framebuffer_size());
        if (!session_.game.is_busy()) capture();
        GuiBackend::render();
        display_->window.present();
    }

    void draw_world() {
        if (generation_ != session_.game.timeline().generation()) show_new_world();
        ViewOptions& view = session_.view;
        view.quality = view.locked_quality().value_or(governor_.quality());
        // Only frames in which the world moves are timed, because a still frame does less work.
        const bool is_timed =
            !view.locked_quality() && view.mode == ViewMode::Normal && session_.ticks.is_moving();
        if (is_timed) display_->frame_timer.start();
        display_->renderer.draw(session_.world(), session_.camera,
                                {view.mode, view.quality, view.backdrop(), session_.settings.flashes},
                                session_.game.gpu());
        if (const std::optional<double> seconds = is_timed ? display_->frame_timer.stop() : std::nullopt)
            governor_.note_frame(*seconds);
    }

    /// Takes the screenshot and the GIF frame that are due. It runs before the panels are drawn, so that they
    /// are not in the picture.
    void capture() {
        const Camera& camera = session_.camera;
        const Rect shown =
            camera.visible_pixels().clipped_to(Rect::sized({}, display_->window.framebuffer_size()));
        if (std::exchange(session_.ui.requests.screenshot, false) && !shown.empty())
            session_.storage.save_screenshot(
                opaque_picture(Renderer::read_window(shown, display_->window.framebuffer_size())));

        if (const std::int64_t tick = session_.world().tick;
            session_.gif.wants_frame_at(tick) && !shown.empty())
            session_.gif.add_frame(opaque_picture(display_->renderer.read_cells(camera)), tick);
    }

    void show_new_world() {
        generation_ = session_.game.timeline().generation();
        display_->renderer.forget_world();
        const std::string& title = session_.game.timeline().sandbox().scene().title;
        display_->window.set_title(title.empty() ? "Scree" : title + " - Scree");
    }

    std::optional<Display> display_;
    Session session_;
    /// The interface is made anew with the display, because its textures belong to the OpenGL context.
    std::optional<Frontend> frontend_{std::in_place, session_, display_->gui, *display_};
    std::vector<InputEvent> pending_events_;
    Pacer pacer_;
    QualityGovernor governor_;
    AudioOutput audio_;
    int generation_ = -1;
    /// The number of frames still to draw before the window may go idle.
    int frames_to_draw_ = frames_to_settle;
    /// The number of those that follow from input. Only these are drawn during a slow tick.
    int frames_for_input_ = 0;
    double last_frame_ = 0;
    double last_periodic_tasks_ = seconds_now();
};

/// Writes the work that could not be kept into the temporary folder, which is often on another disk than the
/// one that has failed.
void rescue_elsewhere(Session& session) {
    try {
        if (session.persistence.keep_all().empty()) return;
        const std::filesystem::path folder =
            free_path(std::filesystem::temp_directory_path(), "scree-rescued", "");
        session.persistence.rescue_to(folder);
        session.notices.show_error("What could not be kept is in " + folder.string() + ".");
    } catch (const std::runtime_error& failure) {
        session.notices.show_error(failure.what());
    }
}

}  // namespace

std::unique_ptr<Loop> start_loop(const Launch& launch, Workers& workers, Outputs& outputs) {
    return std::make_unique<App>(launch, workers, outputs);
}

void play(const Launch& launch, Workers& workers, Outputs& outputs) {
    platform::hold_requests_to_quit();
    App app(launch, workers, outputs);
    const auto keep_work = [&] {
        // A player who quits has been asked about what cannot be kept. A signal or a lost display leaves no
        // time.
        app.session().game.say_goodbye();
        const bool all_kept = app.session().shutdown.finish();
        if (!all_kept && !app.session().shutdown.is_confirmed()) rescue_elsewhere(app.session());
        outputs.finish(app.session().game.timeline());
        if (!all_kept) throw std::runtime_error("not everything could be kept in the library on closing.");
    };
    const auto rescue_work = [&] {
        try {
            keep_work();
        } catch (const std::exception& error) {
            app.session().notices.show_error(error.what());
        }
    };

    try {
        const ExitHook on_lost_display(rescue_work);
        app.run();
    } catch (...) {
        rescue_work();
        throw;
    }
    keep_work();
}

}  // namespace scree
