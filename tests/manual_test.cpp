// Runs the manual's examples and follows its links, so that neither can go stale.

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <sstream>

#include "game/scripts/world_class.hpp"
#include "scree/files/disk.hpp"
#include "scree/files/scenes/scene_file.hpp"
#include "scree/files/settings.hpp"
#include "sim/scripts/atom_class.hpp"
#include "support/catch.hpp"
#include "support/lab.hpp"

namespace scree::test {
namespace {

/// A Markdown file, split into its fenced TOML blocks and the lines outside any fence.
struct ManualPage {
    std::filesystem::path path;
    std::vector<std::string> examples;
    std::vector<std::string> prose;
};

std::string manual_text(const std::filesystem::path& path) {
    return read_file(path, 1 << 20);
}

ManualPage read_manual_page(const std::filesystem::path& path) {
    ManualPage page{.path = path};
    std::istringstream lines(manual_text(path));
    bool in_fence = false;
    bool in_toml = false;
    for (std::string line; std::getline(lines, line);) {
        // A fence within a list is indented.
        const std::string trimmed = line.substr(std::min(line.find_first_not_of(' '), line.size()));
        if (trimmed.starts_with("```")) {
            in_fence = !in_fence;
            in_toml = trimmed == "```toml";
            if (in_toml) page.examples.emplace_back();
        } else if (in_toml) {
            page.examples.back() += trimmed + '\n';
        } else if (!in_fence) {
            page.prose.push_back(line);
        }
    }
    return page;
}

std::vector<std::filesystem::path> files_in_docs(std::string_view extension) {
    std::vector<std::filesystem::path> paths;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(SCREE_SOURCE_DIR "/docs"))
        if (entry.path().extension() == extension) paths.push_back(entry.path());
    REQUIRE_FALSE(paths.empty());
    return paths;
}

std::vector<ManualPage> manual_pages() {
    std::vector<ManualPage> pages{read_manual_page(SCREE_SOURCE_DIR "/README.md")};
    for (const std::filesystem::path& path : files_in_docs(".md")) pages.push_back(read_manual_page(path));
    return pages;
}

std::string first_example_in(const std::string& page) {
    return read_manual_page(SCREE_SOURCE_DIR "/docs/" + page).examples.at(0);
}

/// Runs a scene until a second after its last draw. Every draw must have been carried out.
void check_scene_runs(const std::string& text, const std::filesystem::path& file) {
    const Scene scene = parse_scene(text, file.string(), *materials_with());
    std::int64_t last_draw = 0;
    for (const TimedCommand& timed : scene.draws) last_draw = std::max(last_draw, timed.tick);
    Lab lab(scene);
    for (const Complaint& complaint : lab.run(static_cast<int>(last_draw) + 60).sandbox().take_complaints())
        FAIL_CHECK("line " << complaint.place.line << ": " << complaint.cause);
}

/// Gives an example to the reader for its kind of file. Each reader throws at a key that it does not know, so
/// a block that is none of the three kinds fails as settings.
void check_example(const std::string& text, const std::filesystem::path& page) {
    const auto has_line = [&](const std::string& start) {
        return ('\n' + text).find('\n' + start) != std::string::npos;
    };
    if (has_line("size ="))
        check_scene_runs(text, page);
    else if (has_line("[material.") || has_line("[[reaction]]"))
        materials_with(text);
    else
        parse_settings(text, page.string());
}

/// The anchor that GitHub gives a heading: "## Other games' saves" has "other-games-saves".
std::string anchor_of_heading(const std::string& heading) {
    std::string anchor;
    for (const char letter : heading.substr(heading.find(' ') + 1)) {
        const auto code = static_cast<unsigned char>(letter);
        if (letter == ' ' || letter == '-') anchor += '-';
        if (letter == '_' || std::isalnum(code) != 0) anchor += static_cast<char>(std::tolower(code));
    }
    return anchor;
}

bool has_anchor(const ManualPage& page, const std::string& anchor) {
    return std::ranges::any_of(page.prose, [&](const std::string& line) {
        return line.starts_with('#') && anchor_of_heading(line) == anchor;
    });
}

/// The targets of a page's links and pictures, without those on the web.
std::vector<std::string> local_links_in(const ManualPage& page) {
    std::vector<std::string> links;
    for (const std::string& line : page.prose)
        for (std::size_t at = line.find("]("); at != std::string::npos; at = line.find("](", at + 2))
            links.push_back(line.substr(at + 2, line.find(')', at) - at - 2));
    std::erase_if(links, [](const std::string& link) { return link.find("://") != std::string::npos; });
    return links;
}

}  // namespace

TEST_CASE("Every TOML example in the manual is accepted, and its scenes run") {
    for (const ManualPage& page : manual_pages())
        for (const std::string& example : page.examples) {
            CAPTURE(page.path, example);
            CHECK_NOTHROW(check_example(example, page.path));
        }
}

TEST_CASE("The manual's examples do what their pages say") {
    const auto scene_in = [](const std::string& page) {
        return parse_scene(first_example_in(page), page, *materials_with());
    };
    CHECK(Lab(scene_in("scenes.md")).run(120).extent("water").right > 150);
    CHECK(Lab(scene_in("bodies.md")).run(60).world().joints.size() == 1);
    CHECK(scene_in("challenges.md").challenge.goals.size() == 1);
    CHECK(parse_settings(first_example_in("formats.md"), "formats.md").favorites.size() == 3);
    Lab lab({16, 16}, {.materials = first_example_in("materials.md")});
    CHECK(lab.box("sand", {0, 14}, {16, 2}).box("slime", {0, 12}, {16, 2}).makes_within("stone", 100));
}

TEST_CASE("The manual and the definitions file have every member that a script can use") {
    const std::string manual = manual_text(SCREE_SOURCE_DIR "/docs/scripts.md");
    const std::string definitions = manual_text(SCREE_SOURCE_DIR "/docs/scripts/scree.lua");
    for (const auto& [owner, type] : {std::pair{&atom_class(), "Atom"}, {&world_class(), "World"}})
        for (const ScriptMember& member : owner->members) {
            CAPTURE(owner->name, member.name);
            const bool is_method = member.call != nullptr;
            CHECK(mentions(manual, std::string("`") + owner->name + (is_method ? ":" : ".") + member.name));
            CHECK(mentions(definitions, (is_method ? std::string(type) + ":" : "@field ") + member.name));
        }
}

TEST_CASE("Every scene in the manual's folders runs, and has its picture") {
    for (std::filesystem::path path : files_in_docs(".toml")) {
        CAPTURE(path);
        CHECK_NOTHROW(check_scene_runs(manual_text(path), path));
        CHECK(std::filesystem::exists(path.replace_extension(".png")));
    }
}

TEST_CASE("Every link in the manual leads to a file, and to a heading if it names one") {
    for (const ManualPage& page : manual_pages())
        for (const std::string& link : local_links_in(page)) {
            CAPTURE(page.path, link);
            const std::size_t mark = link.find('#');
            const auto target = mark == 0 ? page.path : page.path.parent_path() / link.substr(0, mark);
            const bool exists = std::filesystem::exists(target);
            CHECK(exists);
            if (exists && mark != std::string::npos)
                CHECK(has_anchor(read_manual_page(target), link.substr(mark + 1)));
        }
}

}  // namespace scree::test
