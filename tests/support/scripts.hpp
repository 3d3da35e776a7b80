#pragma once

#include <fmt/format.h>

#include "scree/files/scenes/scene_file.hpp"
#include "support/catch.hpp"
#include "support/lab.hpp"

namespace scree::test {

/// Returns the TOML of a material with a script.
inline std::string scripted(const std::string& name, const std::string& script, const std::string& keys = "") {
    return fmt::format("[material.{}]\n{}\nscript = '''\n{}'''\n", name, keys, script);
}

inline std::string update_of(const std::string& body) {
    return "function update(atom) " + body + " end";
}

inline Scene scene_with_script(const std::string& script, const std::string& keys = "") {
    return parse_scene(fmt::format("size = [100, 80]\n{}\nscript = '''\n{}'''", keys, script), "scene.toml",
                       *materials_with());
}

/// Returns the message of the first complaint since the last call, or an empty string.
inline std::string first_complaint(Lab& lab) {
    const std::vector<Complaint> complaints = lab.sandbox().take_complaints();
    return complaints.empty() ? "" : complaints.front().cause;
}

/// Runs one atom's script for a tick. Returns its error, or else the lines that it printed.
inline std::string outcome_of(const std::string& script) {
    static const SharedCatalogue few = std::make_shared<const Catalogue>(MaterialLibrary{{{.name = "sand"}}});
    MaterialLibrary library = few->library();
    library.materials.push_back({.name = "goo", .script = Script(script)});
    Lab lab(Scene{.size = {32, 32}, .materials = std::make_shared<const Catalogue>(library)});
    std::string outcome = first_complaint(lab.box("goo", {9, 9}, {1, 1}).run(1));
    for (const PrintedLine& line : lab.world().printed) outcome += (outcome.empty() ? "" : "\n") + line.text;
    return outcome;
}

}  // namespace scree::test
