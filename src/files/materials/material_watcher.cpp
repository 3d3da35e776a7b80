#include "scree/files/materials/material_watcher.hpp"

#include <algorithm>
#include <utility>

#include "scree/files/materials/material_file.hpp"

namespace scree {

MaterialWatcher::MaterialWatcher(std::vector<std::filesystem::path> files)
    : files_(std::move(files)), versions_(read_versions()) {}

void MaterialWatcher::add(const std::filesystem::path& file) {
    std::vector<std::filesystem::path> more = files_;
    std::erase(more, file);
    more.push_back(file);
    const MaterialTable check(read_materials(more));
    files_ = std::move(more);
    versions_.clear();
}

std::vector<MaterialWatcher::Version> MaterialWatcher::read_versions() const {
    std::vector<Version> versions;
    for (const std::filesystem::path& file : files_) {
        std::error_code missing;  // reading the file will report it
        versions.emplace_back(std::filesystem::last_write_time(file, missing),
                              std::filesystem::file_size(file, missing));
    }
    return versions;
}

std::shared_ptr<const MaterialTable> MaterialWatcher::poll(const MaterialTable& current) {
    const std::vector<Version> before = std::exchange(versions_, read_versions());
    if (before == versions_) return nullptr;
    MaterialLibrary library = MaterialTable(read_materials(files_)).library();
    auto table = std::make_shared<MaterialTable>(with_missing(std::move(library), current.library()));
    for (const MaterialId id : current.listed())
        if (!table->find(current[id].name))
            throw InputError({files_.front().string()}, "this leaves no way to keep '" + current[id].name +
                                                            "', which the world may hold. Put it back.");
    return table;
}

}  // namespace scree
