#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "scree/files/materials/material_sources.hpp"
#include "scree/files/opening.hpp"
#include "scree/files/outputs/outputs.hpp"
#include "scree/gpu/engine.hpp"

namespace scree {

/// What only a web page can do.
class Page {
public:
    virtual ~Page() = default;

    /// What these two get comes back through `Loop::open_file` and `Loop::open_code`.
    virtual void pick_file() = 0;
    virtual void read_clipboard() = 0;
    /// The file is read before this returns.
    virtual void download(const std::filesystem::path& path) = 0;
    /// As one zip file, which the page takes back if it is opened.
    virtual void download_everything() = 0;
    virtual std::string address() const = 0;
};

struct Launch {
    Opening opening;
    std::filesystem::path file;  ///< that it was read from, if any
    SharedCatalogue materials;
    MaterialSources sources;           ///< that those were read from
    std::optional<Schedule> schedule;  ///< in place of the one in the settings
    std::optional<gpu::Schedule> gpu;  ///< none for the CPU engine
    std::optional<Point> window_size;
    bool paused = false;
    bool greets = false;    ///< the player named no world, so this is the welcome scene
    std::string complaint;  ///< about a file that could not be opened
    Page* page = nullptr;
};

/// There is no display, or it has no OpenGL.
class NoDisplay : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// The open window, for a page, which runs the frames itself. Places are in framebuffer pixels.
class Loop {
public:
    virtual ~Loop() = default;

    /// Takes the input that has come, runs the ticks that are due, and draws if anything has changed.
    virtual void frame() = 0;
    virtual void open_file(const std::filesystem::path& path) = 0;
    /// `name` says where the text came from, for messages.
    virtual void open_code(const std::string& text, const std::string& name) = 0;
    virtual void pinch(Vec2 middle, Vec2 shift, float zoom) = 0;
    virtual bool is_over_panel(Vec2 pixel) = 0;
    virtual bool is_typing() const = 0;
    /// Writes what has to be kept to the program's files. Returns whether it could.
    virtual bool keep_work() = 0;
};

std::unique_ptr<Loop> start_loop(const Launch& launch, Workers& workers, Outputs& outputs);

/// Opens the window, and returns when the player has closed it and the outputs are written.
void play(const Launch& launch, Workers& workers, Outputs& outputs);

}  // namespace scree
