#include "scree/files/material_watcher.hpp"

#include <algorithm>
#include <utility>

#include "scree/files/material_file.hpp"

namespace scree {

MaterialWatcher::MaterialWatcher(std::vector<std::filesystem::path> files)
    : files_(std::move(files)), stamps_(read_stamps()) {}

std::vector<MaterialWatcher::Stamp> MaterialWatcher::read_stamps() const {
    std::vector<Stamp> stamps;
    for (const std::filesystem::path& file : files_) {
        std::error_code missing;  // reading the file will report it
        stamps.emplace_back(std::filesystem::last_write_time(file, missing),
                            std::filesystem::file_size(file, missing));
    }
    return stamps;
}

std::shared_ptr<const MaterialTable> MaterialWatcher::poll(const MaterialTable& current) {
    const std::vector<Stamp> before = std::exchange(stamps_, read_stamps());
    if (before == stamps_) return nullptr;
    MaterialLibrary library = read_materials(files_);
    for (const MaterialId id : current.listed()) {
        if (std::ranges::count(library.materials, current[id].name, &Material::name) == 0)
            library.materials.push_back(current[id]);
    }
    return std::make_shared<MaterialTable>(std::move(library));
}

}  // namespace scree
