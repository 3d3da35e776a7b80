#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "scree/files/materials/material_sources.hpp"
#include "scree/files/opening.hpp"
#include "scree/files/outputs/outputs.hpp"
#include "scree/gpu/engine.hpp"

namespace scree {

struct Launch {
    Opening opening;
    SharedCatalogue materials;
    MaterialSources sources;           ///< that those were read from
    std::optional<Schedule> schedule;  ///< in place of the one in the settings
    std::optional<gpu::Schedule> gpu;  ///< none for the CPU engine
    std::optional<Point> window_size;
    bool paused = false;
    bool greets = false;    ///< the player named no world, so this is the welcome scene
    std::string complaint;  ///< about a file that could not be opened
};

/// There is no display, or it has no OpenGL.
class NoDisplay : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Opens the window, and returns when the player has closed it and the outputs are written.
void play(const Launch& launch, Workers& workers, Outputs& outputs);

}  // namespace scree
