#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "scree/files/disk.hpp"
#include "scree/game/sandbox.hpp"

namespace scree {

/// The files that a run was asked for. An empty path is not wanted.
struct OutputPaths {
    std::string report;
    std::int64_t report_every = 0;
    std::string cells;
    std::string temperatures;
    std::string png;
};

/// Writes a run's files, with or without a window.
class Outputs {
public:
    /// Throws if a path cannot be written, so that a long run does not end in disappointment.
    explicit Outputs(OutputPaths paths);

    /// To be called at the start, and after each tick.
    void observe(const Sandbox& sandbox);
    void finish(const Sandbox& sandbox);

private:
    OutputPaths paths_;
    std::optional<OutputFile> report_;
    /// Held back until time moves on, since the player may yet change the world in this tick.
    std::string pending_line_;
    std::int64_t pending_tick_ = -1;
};

}  // namespace scree
