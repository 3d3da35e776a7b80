#pragma once

#include <filesystem>
#include <memory>
#include <vector>

#include "scree/world/material_table.hpp"

namespace scree {

/// Notices when material files are edited.
class MaterialWatcher {
public:
    explicit MaterialWatcher(std::vector<std::filesystem::path> files);

    const std::vector<std::filesystem::path>& files() const { return files_; }
    /// The next poll reads it. Throws InputError if it is wrong now.
    void add(const std::filesystem::path& file);

    /// A new table if a file has changed since the last call, and otherwise null. It keeps any material
    /// of `current` that the files have lost, since atoms of it may exist. Throws InputError, once for each
    /// edit, if a file is wrong.
    std::shared_ptr<const MaterialTable> poll(const MaterialTable& current);

private:
    using Version = std::pair<std::filesystem::file_time_type, std::uintmax_t>;

    std::vector<Version> read_versions() const;

    std::vector<std::filesystem::path> files_;
    std::vector<Version> versions_;
};

}  // namespace scree
