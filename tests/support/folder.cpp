#include "support/folder.hpp"

#include <fstream>
#include <random>

#include "scree/files/disk.hpp"

namespace scree::test {

Folder::Folder() {
    std::random_device random;
    while (root_.empty() || !std::filesystem::create_directory(root_))
        root_ = std::filesystem::temp_directory_path() / ("scree-test-" + std::to_string(random()));
}

Folder::~Folder() {
    std::error_code ignored;
    std::filesystem::remove_all(root_, ignored);
}

std::string Folder::write(const std::string& name, const std::string& contents) const {
    std::ofstream(path(name), std::ios::binary) << contents;
    return path(name);
}

std::string Folder::read(const std::string& name) const {
    return read_file(path(name), SIZE_MAX);
}

}  // namespace scree::test
