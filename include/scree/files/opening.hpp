#pragma once

#include <filesystem>
#include <variant>

#include "scree/files/pictures/picture_world.hpp"
#include "scree/game/playback.hpp"

namespace scree {

struct Save {
    Recording contents;
};

/// What a world starts from.
using Opening = std::variant<Scene, Save, Recording>;

/// A scene, a save, a recording, a picture or another game's save, known by its contents. Throws InputError.
Opening read_opening(const std::filesystem::path& path, const SharedCatalogue& materials,
                     Matching matching = Matching::NearestMaterial);

/// What the command line may change.
struct Overrides {
    std::optional<std::uint64_t> seed;
    std::optional<Schedule> schedule;
};

/// Throws InputError for a recording, which would not be itself.
void apply(const Overrides& overrides, Opening& opening);

/// Opens it on a timeline, and for a recording returns what plays it. Undo leads back to the world before.
///
/// A save keeps its own materials, and gains those of `materials` that it lacks; `files` then override both.
std::optional<Playback> start(const Opening& opening, Timeline& timeline, const SharedCatalogue& materials,
                              std::span<const std::filesystem::path> files);

}  // namespace scree
