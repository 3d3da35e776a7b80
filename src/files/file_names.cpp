#include "scree/files/file_names.hpp"

#include <fmt/format.h>

#include "scree/base/generic.hpp"
#include "scree/base/text.hpp"

namespace scree {
namespace {

/// The longest file name, in bytes. Most file systems allow 255, but Windows allows little more for a whole
/// path.
constexpr std::size_t longest_name = 120;

bool is_forbidden(char32_t code) {
    return code < U' ' || std::u32string_view(U"<>:\"/\\|?*\uFFFD").find(code) != std::u32string_view::npos;
}

/// Returns whether Windows reserves a name for a device. It does so whatever the extension is.
bool is_device(std::string_view name) {
    const std::string stem = normalize_name(name.substr(0, name.find('.')));
    const bool is_port = stem.size() == 4 && (stem.starts_with("com") || stem.starts_with("lpt")) &&
                         stem[3] >= '0' && stem[3] <= '9';
    return is_port || is_one_of<std::string_view>(stem, {"con", "prn", "aux", "nul"});
}

}  // namespace

std::string fault_in_file_name(std::string_view name) {
    if (name.find_first_not_of(' ') == std::string_view::npos) return "Type a name first.";
    if (name.starts_with('.')) return "A name that starts with a dot would be hidden.";
    if (name.size() > longest_name) return "That name is too long for a file. Shorten it.";
    for (std::string_view rest = name; !rest.empty();)
        if (is_forbidden(take_character(rest).code))
            return R"(A file's name cannot have any of < > : " / \ | ? * in it.)";
    if (is_device(name)) return fmt::format("Windows keeps the name '{}' for a device. Choose another.", name);
    return "";
}

std::string as_file_name(std::string_view name) {
    // This leaves room for a suffix that makes the name unique.
    constexpr std::size_t longest_kept = longest_name - 20;
    std::string safe;
    for (std::string_view rest = name; !rest.empty() && safe.size() < longest_kept;) {
        const Character next = take_character(rest);
        if (!safe.empty() || (next.code != U'.' && next.code != U' '))
            safe += is_forbidden(next.code) ? "_" : next.bytes;
    }
    return safe.empty() || is_device(safe) ? "_" + safe : safe;
}

std::filesystem::path free_path(const std::filesystem::path& folder, const std::string& stem,
                                std::string_view extension, std::span<const std::filesystem::path> promised) {
    std::filesystem::path path = folder / (stem + std::string(extension));
    std::error_code ignored;
    for (int number = 2; exists(path, ignored) || std::ranges::count(promised, path) > 0; ++number)
        path = folder / fmt::format("{} {}{}", stem, number, extension);
    return path;
}

}  // namespace scree
