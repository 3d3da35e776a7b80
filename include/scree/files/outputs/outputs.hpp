#pragma once

#include <map>
#include <optional>
#include <string>

#include "scree/files/disk.hpp"
#include "scree/files/pictures/animation.hpp"
#include "scree/game/timeline.hpp"

namespace scree {

/// The files that a run was asked to write. An empty path means that the output is not wanted.
struct OutputPaths {
    std::string report;
    std::int64_t report_every = 0;
    std::string cells;
    std::string temperatures;
    std::string pressures;
    std::string stresses;
    std::string png;
    std::string gif;
    std::string wav;
    std::string save;
    std::string recording;

    /// Returns the paths that are not empty.
    std::vector<const std::string*> all() const;
};

/// Throws InputError if an output would replace one of `inputs`, or another output. As an exception, the save
/// may overwrite `continues`, which is the save that the run started from.
void refuse_overwrites(const OutputPaths& outputs, std::vector<std::filesystem::path> inputs,
                       const std::filesystem::path& continues);

/// The writer of a run's output files, with or without a window.
class Outputs {
public:
    /// Throws if a path cannot be written, so that this is found before a long run and not after it.
    explicit Outputs(OutputPaths paths);

    const OutputPaths& paths() const { return paths_; }
    /// Sets a function that draws the PNG and the GIF's frames, in place of the plain colors.
    void paint_with(std::function<Picture(const World&)> painter) { painter_ = std::move(painter); }
    /// Writes a report line and captures a frame, if they are due. Call it at the start, and after each tick.
    void observe(Timeline& timeline);
    /// Calls `write`, which writes some of the output at `path`, unless that output is not wanted or has
    /// failed. A failure is kept for `finish` to throw, so that the other outputs are still written. It is
    /// thrown at once if all outputs have failed.
    void attempt(const std::string& path, const std::function<void()>& write);
    /// Writes all that is left, and then throws the failures of all outputs.
    void finish(Timeline& timeline);

private:
    void report_tick(Timeline& timeline);
    void finish_report(const Sandbox& sandbox);
    std::string finish_gif() const;
    void throw_failures() const;

    OutputPaths paths_;
    std::function<Picture(const World&)> painter_;
    std::optional<OutputFile> report_;
    /// The current tick's report line. It is held back until time moves on, since the player may yet change the
    /// world in this tick.
    std::string pending_line_;
    std::int64_t pending_tick_ = -1;
    Animation animation_;
    std::map<std::string, std::string> failures_;  ///< error messages, by path
};

}  // namespace scree
