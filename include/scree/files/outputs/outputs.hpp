#pragma once

#include <map>
#include <optional>
#include <string>

#include "scree/files/disk.hpp"
#include "scree/files/pictures/animation.hpp"
#include "scree/game/timeline.hpp"

namespace scree {

/// The files that a run was asked for. An empty path is not wanted.
struct OutputPaths {
    std::string report;
    std::int64_t report_every = 0;
    std::string cells;
    std::string temperatures;
    std::string pressures;
    std::string png;
    std::string gif;
    std::string wav;
    std::string save;
    std::string recording;

    /// Those that are wanted.
    std::vector<const std::string*> all() const;
};

/// Throws InputError if an output would replace one of `inputs`, or another output. A save may go back to the
/// file that it `continues`.
void refuse_overwrites(const OutputPaths& outputs, std::vector<std::filesystem::path> inputs,
                       const std::filesystem::path& continues);

/// Writes a run's files, with or without a window.
class Outputs {
public:
    /// Throws if a path cannot be written, so that a long run does not end in disappointment.
    explicit Outputs(OutputPaths paths);

    const OutputPaths& paths() const { return paths_; }
    /// Has the picture and the animation made by this, in place of plain colors.
    void paint_with(std::function<Picture(const World&)> painter) { painter_ = std::move(painter); }
    /// To be called at the start, and after each tick.
    void observe(Timeline& timeline);
    /// Does some of the writing of the output at `path`, unless that is not wanted or has failed. A failure is
    /// kept for `finish` to throw, so that it costs no other output. It is thrown at once if no other is left.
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
    /// Held back until time moves on, since the player may yet change the world in this tick.
    std::string pending_line_;
    std::int64_t pending_tick_ = -1;
    Animation animation_;
    std::map<std::string, std::string> failures_;  ///< by path
};

}  // namespace scree
