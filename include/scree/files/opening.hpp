#pragma once

#include <filesystem>
#include <variant>

#include "scree/files/pictures/picture_world.hpp"
#include "scree/game/playback.hpp"

namespace scree {

/// A saved world. It is stored like a recording, but opens at its end and is not played back.
struct Save {
    Recording contents;
};

/// Anything that a world can be opened from.
using Opening = std::variant<Scene, Save, Recording>;

/// Reads a scene, a save, a recording, a picture or another game's save. The kind of file is detected from its
/// contents. Throws InputError.
Opening read_opening(const std::filesystem::path& path, const SharedCatalogue& materials,
                     Matching matching = Matching::NearestMaterial);

/// The settings of a world that the command line can override.
struct Overrides {
    std::optional<std::uint64_t> seed;
    std::optional<Schedule> schedule;
};

/// Applies the overrides. Throws InputError if they would change a recording, which would then play
/// differently.
void apply(const Overrides& overrides, Opening& opening);

/// Opens a world on a timeline. For a recording, it returns the playback that runs it. Undo leads back to the
/// previous world.
///
/// A save keeps its own materials, and gains those of `materials` that it lacks; `files` then override both.
std::optional<Playback> start(const Opening& opening, Timeline& timeline, const SharedCatalogue& materials,
                              std::span<const std::filesystem::path> files);

}  // namespace scree
