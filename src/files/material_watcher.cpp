#include "scree/files/material_watcher.hpp"

#include <algorithm>
#include <utility>

#include "scree/files/material_file.hpp"

namespace scree {

MaterialWatcher::MaterialWatcher(std::vector<std::filesystem::path> files)
    : files_(std::move(files)), stamps_(read_stamps()) {}

void MaterialWatcher::add(const std::filesystem::path& file) {
    std::vector<std::filesystem::path> more = files_;
    std::erase(more, file);
    more.push_back(file);
    const MaterialTable check(read_materials(more));
    files_ = std::move(more);
    stamps_.clear();
}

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
    MaterialLibrary library = MaterialTable(read_materials(files_)).library();
    auto table = std::make_shared<MaterialTable>(with_missing(std::move(library), current.library()));
    for (const MaterialId id : current.listed())
        if (!table->find(current[id].name))
            throw InputError({files_.front().string()}, "this leaves no way to keep '" + current[id].name +
                                                            "', which the world may hold. Put it back.");
    return table;
}

}  // namespace scree
