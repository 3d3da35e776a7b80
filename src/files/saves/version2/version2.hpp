#pragma once

#include "scree/game/recording.hpp"

namespace scree {
class Reader;
}

/// Migrations from format 2, which has the current layout except for the records named here.
namespace scree::version2 {

/// Gives a material the keywords of the built-in one of its name. Older formats have no keywords.
void add_keywords(Material& material);

/// Skips the two planes in which flowing atoms kept their position within their cell. Any record that holds
/// atoms may have them.
void skip_dropped_planes(Reader& reader);

// `Reader::migrate` calls the overloads below, and its comment says what their result means.

/// A material had a flag for whether the first release lacked it. The flag is skipped.
bool migrate(Reader& reader, Material& material);
/// The hashes of checkpoints were taken over other fields, so a recording comes without them.
bool migrate(Reader& reader, Take& take);
/// The liquid solver stored other data about what was asleep. It is skipped, since liquid without such data
/// wakes when its chunk does.
bool migrate(Reader& reader, WorldImage& image);
/// These records had fields under other names.
bool migrate(Reader& reader, Body& body);
bool migrate(Reader& reader, WindChunk& chunk);
bool migrate(Reader& reader, PackedChunk& chunk);
bool migrate(Reader& reader, Air& air);
bool migrate(Reader& reader, Chamber& chamber);
/// A clip was stored as a `FlatClip`.
bool migrate(Reader& reader, Clip& clip);

/// A clip of formats 1 and 2. It has the grid as it was shown, and each body only as the cells that it covered.
struct FlatClip {
    std::shared_ptr<const MaterialTable> materials;
    Raster<Atom> atoms;
    /// For an atom of a body, this is the body's position in `bodies`, from 1. It is 0 for other atoms.
    Raster<std::uint16_t> owners;
    std::vector<BodyOptions> bodies;
    std::vector<Join> joints;
};

/// Converts a flat clip by creating its bodies and joints, as pasting it used to. Throws an InvariantError if
/// it is invalid.
Clip with_bodies(FlatClip flat);
/// Reads a flat clip's bodies and joints from the open record into `clip`, which must have its materials and
/// atoms already.
void read_flat_bodies(Reader& reader, Clip& clip);

/// In format 2, when a mod took the name of a built-in material, the built-in one was renamed to `scree_NAME`.
/// Returns a renaming from `NAME` to `scree_NAME` for each of those that `text` mentions.
std::vector<Renaming> renamings_in(std::string_view text);

}  // namespace scree::version2
