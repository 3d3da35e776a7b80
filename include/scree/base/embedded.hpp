#pragma once

#include <span>
#include <string_view>

namespace scree {

/// A shader, asset or font that the build put into the program.
struct EmbeddedFile {
    std::string_view path;
    std::string_view contents;
};

/// Returns all embedded files, sorted by path. The build generates this function.
std::span<const EmbeddedFile> embedded_files();

/// Returns the contents of the embedded file at `path`, such as "shaders/quad.vert".
std::string_view embedded_file(std::string_view path);

}  // namespace scree
