#pragma once

#include <filesystem>
#include <string>

#include "scree/base/error.hpp"

namespace scree::test {

/// A temporary folder, removed with its contents.
class Folder {
public:
    Folder();
    ~Folder();
    Folder(const Folder&) = delete;
    Folder& operator=(const Folder&) = delete;

    std::string path(const std::string& name) const { return root_ / name; }
    /// Returns the file's path.
    std::string write(const std::string& name, const std::string& contents) const;
    std::string read(const std::string& name) const;

private:
    std::filesystem::path root_;
};

/// The message of the InputError that `attempt` throws, or nothing.
template <class Attempt>
std::string refusal_of(Attempt attempt) {
    try {
        attempt();
    } catch (const InputError& error) {
        return error.what();
    }
    return "";
}

inline bool mentions(const std::string& text, const std::string& part) {
    return text.find(part) != std::string::npos;
}

}  // namespace scree::test
