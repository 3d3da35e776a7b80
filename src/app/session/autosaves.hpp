#pragma once

#include <memory>
#include <optional>

#include "scree/files/disk.hpp"

namespace scree {

/// The autosave files of one window. Windows that are open at once each have their own.
class Autosaves {
public:
    explicit Autosaves(const std::filesystem::path& folder);

    const std::filesystem::path& path() const { return path_; }

    /// Where the work of the last window that had this path goes.
    std::filesystem::path previous_path() const;

    /// The latest work of a window that had closed when this one opened.
    const std::optional<std::filesystem::path>& offer() const { return offer_; }

private:
    std::filesystem::path path_;
    std::optional<std::filesystem::path> offer_;
    std::unique_ptr<FileLock> claim_;
};

}  // namespace scree
