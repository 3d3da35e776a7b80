// Holds the source to the layout in docs/architecture.md.

#include <filesystem>
#include <map>
#include <regex>
#include <set>

#include "scree/files/disk.hpp"
#include "support/catch.hpp"
#include "support/random_scene.hpp"

namespace scree::test {
namespace {

namespace fs = std::filesystem;

const std::map<std::string, std::vector<std::string>> uses{{"platform", {}},
                                                           {"base", {"platform"}},
                                                           {"script", {"base"}},
                                                           {"world", {"script"}},
                                                           {"sim", {"world"}},
                                                           {"geometry", {"base"}},
                                                           {"stress", {"world"}},
                                                           {"bodies", {"stress", "geometry"}},
                                                           {"game", {"sim", "bodies"}},
                                                           {"files", {"game"}},
                                                           {"render", {"stress"}},
                                                           {"gpu", {"game", "render"}},
                                                           {"sound", {"world"}},
                                                           {"net", {"files"}},
                                                           {"app", {"net", "gpu", "sound"}},
                                                           {"cli", {"app"}}};

/// Libraries that only some modules may know of, by the start of their headers' paths.
const std::map<std::string, std::set<std::string>> libraries{{"lua", {"script"}},
                                                             {"boost", {"platform"}},
                                                             {"box2d", {"bodies"}},
                                                             {"Eigen", {"stress"}},
                                                             {"hwy", {"sim"}},
                                                             {"toml++", {"files"}},
                                                             {"CLI", {"cli"}},
                                                             {"GLFW", {"app"}},
                                                             {"imgui", {"app"}},
                                                             {"AL", {"app"}},
                                                             {"glad", {"render", "gpu", "app"}}};

bool may_use(const std::string& module_name, const std::string& other) {
    return module_name == other || std::ranges::any_of(uses.at(module_name), [&](const std::string& used) {
               return may_use(used, other);
           });
}

struct Source {
    std::string module_name;
    fs::path path;
    std::string text;
};

std::vector<Source> sources() {
    std::vector<Source> all;
    for (const char* folder : {"src", "include/scree"}) {
        const fs::path root = fs::path(SCREE_SOURCE_DIR) / folder;
        for (const fs::path& path : fs::recursive_directory_iterator(root))
            // Each platform's main.cpp stands above all modules.
            if ((path.extension() == ".cpp" || path.extension() == ".hpp") && path.filename() != "main.cpp")
                all.push_back({fs::relative(path, root).begin()->string(), path, read_file(path, 1 << 20)});
    }
    return all;
}

bool may_include(const std::string& module_name, bool is_public, const std::string& folder) {
    if (uses.contains(folder)) return is_public ? may_use(module_name, folder) : module_name == folder;
    return !libraries.contains(folder) || libraries.at(folder).contains(module_name);
}

}  // namespace

TEST_CASE("A module includes only the public headers of the modules that it uses") {
    const std::regex include(R"(#include [<"](scree/)?([\w+]+))");
    for (const Source& source : sources()) {
        for (std::sregex_iterator match(source.text.begin(), source.text.end(), include), end; match != end;
             ++match) {
            CAPTURE(source.path, match->str());
            CHECK(may_include(source.module_name, (*match)[1].matched, (*match)[2]));
        }
    }
}

TEST_CASE("No phase of the tick takes the whole world") {
    const std::regex whole_world(R"(\bWorld\b)");
    for (const Source& source : sources()) {
        // `Simulation` and `Bodies` divide the world among the phases.
        if ((source.module_name != "sim" && source.module_name != "bodies") ||
            source.path.stem() == "simulation" || source.path.stem() == "bodies")
            continue;
        CAPTURE(source.path);
        CHECK_FALSE(std::regex_search(source.text, whole_world));
    }
}

TEST_CASE("The engine never names a material") {
    const std::vector<std::string> materials = every_material();
    for (const Source& source : sources()) {
        if (source.module_name != "sim" && source.module_name != "bodies" && source.module_name != "game" &&
            source.module_name != "gpu")
            continue;
        // The names of stored fields, such as the seed, are no materials.
        if (source.path.parent_path().filename() == "fields") continue;
        for (const std::string& material : materials) {
            CAPTURE(source.path, material);
            CHECK(source.text.find('"' + material + '"') == std::string::npos);
        }
    }
}

TEST_CASE("The engine calls none of the C library's maths that may round its own way") {
    const std::regex comment("//.*");
    const std::regex inexact(R"(\b(a?(sin|cos|tan)h?|atan2|exp2?|log(2|10)?|pow|cbrt|hypot)f?\()");
    for (const Source& source : sources()) {
        // That file defines the sine that Box2D calls.
        if (!may_use("game", source.module_name) || source.path.filename() == "box2d_trigonometry.cpp")
            continue;
        CAPTURE(source.path);
        CHECK_FALSE(std::regex_search(std::regex_replace(source.text, comment, ""), inexact));
    }
}

TEST_CASE("Shaders have only the characters that GLSL allows") {
    for (const fs::path& path : fs::recursive_directory_iterator(SCREE_SOURCE_DIR "/shaders")) {
        if (is_directory(path)) continue;
        CAPTURE(path);
        CHECK(std::ranges::all_of(read_file(path, 1 << 20), [](char letter) {
            return letter == '\n' || (letter >= ' ' && letter <= '~');
        }));
    }
}

}  // namespace scree::test
