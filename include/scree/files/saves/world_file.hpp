#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "scree/files/pictures/picture.hpp"
#include "scree/game/recording.hpp"

namespace scree {

// Saves, recordings and stamps; docs/formats.md describes them. `file` is the name that errors give, and
// every error in reading is an InputError.

enum class FileKind : std::uint8_t { Save, Recording, Stamp };
inline constexpr std::array<std::string_view, 3> file_extensions{".scree", ".replay", ".stamp"};
inline constexpr std::size_t largest_binary_file = std::size_t{1} << 30;

/// The summary of a file that the file browser shows.
struct Preview {
    static constexpr Point largest_thumbnail{192, 108};

    std::string title;
    Point size;
    std::int64_t tick = 0;
    Picture thumbnail;
};

Preview preview_of(const World& world, const std::string& title);
Preview read_preview(const std::filesystem::path& path);

/// Detects a file's kind from its first bytes. Returns nothing if it is not one of these files.
std::optional<FileKind> kind_of(std::string_view bytes);

std::string encode(FileKind kind, const Recording& recording, const Preview& preview);
std::string encode_stamp(const Clip& clip);
/// Decodes a save or a recording.
Recording decode(std::string_view bytes, const std::string& file);
Clip decode_stamp(std::string_view bytes, const std::string& file);

}  // namespace scree
