#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "scree/files/outputs.hpp"

namespace scree {

struct Launch {
    Scene scene;
    std::shared_ptr<const MaterialTable> materials;
    std::vector<std::filesystem::path> material_files;  ///< reloaded when they change
    std::optional<Point> window_size;
    bool paused = false;
};

/// Opens the window, and returns when the player has closed it and the outputs are written.
void play(Launch launch, Workers& workers, Outputs& outputs);

}  // namespace scree
