#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "scree/app/events.hpp"
#include "scree/app/screen.hpp"
#include "scree/files/materials/material_sources.hpp"
#include "scree/files/opening.hpp"
#include "scree/files/outputs/outputs.hpp"
#include "scree/gpu/engine.hpp"

namespace scree {

/// The web page that hosts the game in a browser. It offers the services that only a page has.
class Page {
public:
    virtual ~Page() = default;

    /// These two ask the browser for a file and for the clipboard's text. The answers arrive later, through
    /// `Loop::open_file` and `Loop::open_code`.
    virtual void pick_file() = 0;
    virtual void read_clipboard() = 0;
    /// Offers a file as a download. The file is read before this returns.
    virtual void download(const std::filesystem::path& path) = 0;
    /// Offers all of the player's files as one zip file. Opening that file in the page restores them.
    virtual void download_everything() = 0;
    virtual std::string address() const = 0;
    /// Whether the device is one that is usually worked with a finger.
    virtual bool has_touch_screen() const = 0;
};

/// The world and the options that the window starts with.
struct Launch {
    Opening opening;
    std::filesystem::path file;  ///< The file that `opening` was read from, if any.
    SharedCatalogue materials;
    MaterialSources sources;           ///< The files that `materials` was read from.
    std::optional<Schedule> schedule;  ///< Overrides the schedule in the settings.
    std::optional<gpu::Schedule> gpu;  ///< The GPU engine's schedule, or none for the CPU engine.
    std::optional<Point> window_size;
    bool paused = false;
    bool greets = false;     ///< The player named no world, so this is the welcome scene.
    std::string invitation;  ///< The link of a room to join at once, if any.
    std::string name;        ///< Overrides the player's name in the settings.
    std::string complaint;   ///< An error to show, about a file that could not be opened.
    Page* page = nullptr;
};

/// The error that is thrown when there is no display, or the display has no OpenGL.
class NoDisplay : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// The game's main loop, as an object that a web page drives one frame at a time. Positions are in framebuffer
/// pixels.
class Loop {
public:
    virtual ~Loop() = default;

    /// Takes the input that has come, runs the ticks that are due, and draws if anything has changed.
    virtual void frame() = 0;
    virtual void open_file(const std::filesystem::path& path) = 0;
    /// Opens a share code. `name` says in messages where the text came from.
    virtual void open_code(const std::string& text, const std::string& name) = 0;

    /// Queues an event for the next frame. The character that a key typed is in its `typed`.
    virtual void send(InputEvent event) = 0;
    /// Acts on the queued events at once, without drawing. A browser opens its keyboard or its file picker only
    /// while it is handling the tap that asks for one.
    virtual void settle() = 0;

    // The page lays a real input element over the text field that has the focus.
    virtual std::optional<TextEntry> text_entry() const = 0;
    virtual void set_text(const std::string& text) = 0;
    /// Tells how far the page has scrolled the field of code that has the focus.
    virtual void scroll_text(float pixels) = 0;
    virtual void stop_typing() = 0;

    // These two tell what is where on the screen.
    virtual std::span<const Control> controls() const = 0;
    virtual Vec2 pixel_of(Vec2 cell) const = 0;

    /// Writes the player's worlds, materials and settings, and returns whether that succeeded.
    virtual bool keep_work() = 0;
};

std::unique_ptr<Loop> start_loop(const Launch& launch, Workers& workers, Outputs& outputs);

/// Opens the window, and returns when the player has closed it and the outputs are written.
void play(const Launch& launch, Workers& workers, Outputs& outputs);

}  // namespace scree
