#pragma once

#include <span>
#include <string_view>

namespace scree {

/// A shader, asset or font that the build put into the program.
struct EmbeddedFile {
    std::string_view path;
    std::string_view contents;
};

/// In order of path. The build generates this function.
std::span<const EmbeddedFile> embedded_files();

/// The contents at `path`, such as "shaders/quad.vert".
std::string_view embedded_file(std::string_view path);

}  // namespace scree
