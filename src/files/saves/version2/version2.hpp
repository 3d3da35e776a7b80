#pragma once

#include "scree/game/recording.hpp"

namespace scree {
class Reader;
}

/// Migrates from format 2, which has today's layout but for the records named here.
namespace scree::version2 {

/// Flowing atoms had two planes for their place within their cell. Any record that holds atoms may have them.
void skip_dropped_planes(Reader& reader);

// Each is called by `Reader::migrate`, which says what the result means.

/// A material had a flag for whether the first release lacked it.
bool migrate(Reader& reader, Material& material);
/// The hashes of checkpoints were taken over other fields, so a recording comes without them.
bool migrate(Reader& reader, Take& take);
/// The liquid solver kept other notes on what slept, which are not needed: liquid with none wakes when its
/// chunk does.
bool migrate(Reader& reader, WorldImage& image);
/// These had a field under another name.
bool migrate(Reader& reader, Body& body);
bool migrate(Reader& reader, WindChunk& chunk);
/// A clip was flat.
bool migrate(Reader& reader, Clip& clip);

/// A clip of formats 1 and 2: the grid as it showed, with each body as the cells that it covered.
struct FlatClip {
    std::shared_ptr<const MaterialTable> materials;
    Raster<Atom> atoms;
    Raster<std::uint16_t> owners;  ///< for the atoms of a body, its place in `bodies` from 1; 0 for the rest
    std::vector<BodyOptions> bodies;
    std::vector<Join> joints;
};

/// Makes the bodies and joints, as pasting it used to. Throws a Flaw if it is not sound.
Clip with_bodies(FlatClip flat);
/// For a record that has a flat clip's bodies and joints, whose materials and atoms `clip` has already.
void read_flat_bodies(Reader& reader, Clip& clip);

/// When a mod took the name of a built-in material, the built-in one went on as `scree_NAME`. Returns those
/// that a material file mentions, each as a renaming from the built-in name.
std::vector<Renaming> renamings_in(std::string_view text);

}  // namespace scree::version2
