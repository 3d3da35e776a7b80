#include <fmt/format.h>
#include <stb_image.h>

#include <nlohmann/json.hpp>
#include <sstream>

#include "scree/base/generic.hpp"
#include "scree/cli/cli.hpp"
#include "support/catch.hpp"
#include "support/process.hpp"

namespace scree::test {
namespace {

struct Result {
    int status;
    std::string output;
    std::string errors;
};

Result scree(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), SCREE_PROGRAM);
    Process process(arguments);
    const int status = process.wait();
    return {status, process.output(), process.errors()};
}

std::vector<std::string> lines_of(const std::string& text) {
    std::istringstream stream(text);
    std::vector<std::string> lines;
    for (std::string line; std::getline(stream, line);) lines.push_back(line);
    return lines;
}

const std::string two_grains = R"(
size = [16, 20]
draw = [{ material = "sand", rect = [1, 0, 1, 1] }, { material = "iron", rect = [15, 0, 1, 1], temperature = 25.5 }]
)";

}  // namespace

TEST_CASE("Reports come at every K-th tick and at the end, never twice for one") {
    const Folder folder;
    const auto ticks_reported = [&](const std::string& ticks) {
        std::vector<int> reported;
        const Result result = scree(
            {"run", folder.write("a.toml", two_grains), "--ticks", ticks, "--every", "10", "--report", "-"});
        for (const std::string& line : lines_of(result.output))
            reported.push_back(nlohmann::json::parse(line).at("tick"));
        return reported;
    };
    CHECK(ticks_reported("0") == std::vector{0});
    CHECK(ticks_reported("20") == std::vector{10, 20});
    CHECK(ticks_reported("21") == std::vector{10, 20, 21});
}

TEST_CASE("A run writes its report, cells, temperatures and picture") {
    const Folder folder;
    const Result result =
        scree({"run", folder.write("a b.toml", two_grains), "--ticks", "30", "--report", folder.path("r"),
               "--cells", folder.path("c"), "--temperatures", folder.path("t"), "--png", folder.path("p")});
    REQUIRE(result.status == 0);
    const auto report = nlohmann::json::parse(folder.read("r"));
    CHECK(report.at("size") == nlohmann::json{16, 20});
    CHECK(report.at("counts") == nlohmann::json{{"sand", 1}, {"iron", 1}});
    CHECK(report.at("hash").get<std::string>().size() == 16);
    CHECK(report.at("awake_chunks") == 0);
    CHECK(lines_of(folder.read("c")).at(19) == ",sand,,,,,,,,,,,,,,");
    CHECK(lines_of(folder.read("t")).at(0).ends_with(",20,25.5"));

    int width = 0;
    int height = 0;
    CHECK(stbi_info(folder.path("p").c_str(), &width, &height, nullptr) == 1);
    CHECK(std::pair(width, height) == std::pair(16, 20));
}

TEST_CASE("A run writes the pressure of each cell") {
    const Folder folder;
    const std::string scene =
        "size = [16, 100]\n[[draw]]\nmaterial = 'water'\nrect = [1, 4, 15, 96]\n[[draw]]\nmaterial = "
        "'wall'\nrect = [0, 0, 1, 100]";
    REQUIRE(
        scree({"run", folder.write("a.toml", scene), "--ticks", "8", "--pressures", folder.path("p")}).status ==
        0);
    CHECK(lines_of(folder.read("p")).at(0).starts_with("0,0,"));
    CHECK(lines_of(folder.read("p")).at(99).starts_with("0,20.33,"));
}

TEST_CASE("Added materials are listed, and their names stay text in CSV") {
    const Folder folder;
    const std::string mod = folder.write("mod.toml", "[material.'a,\"b']\ndensity = 5");
    const auto last = nlohmann::json::parse(scree({"materials", "--json", "--materials", mod}).output).back();
    CHECK(last.at("name") == "a,\"b");
    CHECK(last.at("behavior") == "solid");
    CHECK(last.at("density") == 5);
    const std::string scene =
        folder.write("a.toml", "size = [16, 16]\n[[draw]]\nmaterial = 'a,\"b'\nrect = [0, 0, 1, 1]");
    CHECK(scree({"run", "--materials", mod, scene, "--cells", "-"}).output.starts_with(R"("a,""b",)"));
}

TEST_CASE("A wrong call exits 2, a failure outside exits 1, and both say why") {
    const Folder folder;
    const std::string scene = folder.write("a.toml", two_grains);
    const auto expect = [](int status, const std::string& word, const std::vector<std::string>& arguments) {
        const Result result = scree(arguments);
        CAPTURE(word, result.errors);
        CHECK(result.status == status);
        CHECK(mentions(result.errors, word));
    };
    expect(2, "missing.toml", {"run", "missing.toml"});
    expect(2, "FILE", {"run"});
    expect(2, "--threads", {"run", scene, "--threads", "-3"});
    expect(2, "--ticks", {"run", scene, "--ticks", "1.5"});
    expect(2, "--size", {"--size", "9x9"});
    expect(2, "--paused", {"run", scene, "--paused"});
    expect(2, "--report", {"run", scene, "--every", "5"});
    expect(1, "space", {"run", scene, "--cells", "/dev/full"});
    expect(1, "out.png", {"run", scene, "--png", folder.path("no/out.png")});
    expect(1, "display", {});
}

TEST_CASE("A run can be saved, taken up again, traced and animated") {
    const Folder folder;
    const std::string scene = folder.write("a.toml", two_grains);
    const auto hash_after = [](const std::string& file, const std::string& ticks) {
        return nlohmann::json::parse(scree({"run", file, "--ticks", ticks, "--report", "-"}).output).at("hash");
    };
    const Result first = scree({"run", scene, "--ticks", "7", "--save", folder.path("мир 1.scree"), "--gif",
                                folder.path("g"), "--trace", "1,0"});
    REQUIRE(first.status == 0);
    CHECK(hash_after(folder.path("мир 1.scree"), "4") == hash_after(scene, "11"));
    CHECK(folder.read("g").starts_with("GIF89a"));
    CHECK(lines_of(first.output).size() == 7);
    CHECK(nlohmann::json::parse(lines_of(first.output).at(0)).at("event") == "fell");
    CHECK(scree({"run", scene, "--trace", "5,5"}).status == 2);
}

TEST_CASE("Help and version go to standard output") {
    CHECK(mentions(scree({"--help"}).output, "--window"));
    CHECK(mentions(scree({"run", "--help"}).output, "--ticks"));
    CHECK(scree({"--version"}).output.starts_with("scree "));
}

TEST_CASE("An output replaces neither the scene nor another output") {
    const Folder folder;
    const std::string scene = folder.write("a.toml", two_grains);
    std::filesystem::create_symlink(scene, folder.path("link"));
    CHECK(scree({"run", scene, "--report", folder.path("link")}).status == 2);
    CHECK(folder.read("a.toml") == two_grains);
    CHECK(scree({"run", scene, "--cells", folder.path("z"), "--png", folder.path("./z")}).status == 2);
}

TEST_CASE("An output that fails costs no other") {
    const Folder folder;
    const std::string failing = GENERATE("--wav", "--report", "--cells", "--gif");
    const Result result = scree({"run", folder.write("a.toml", two_grains), "--ticks", "300", failing,
                                 "/dev/full", "--save", folder.path("w.scree"), "--png", folder.path("p.png")});
    CHECK(result.status == 1);
    CHECK(mentions(result.errors, "/dev/full"));
    CHECK(nlohmann::json::parse(scree({"run", folder.path("w.scree"), "--report", "-"}).output).at("tick") ==
          300);
    CHECK(folder.read("p.png").starts_with("\x89PNG"));
}

TEST_CASE("A run that is refused, at its start or partway, leaves the old outputs and no drafts") {
    const Folder folder;
    std::string mod;
    std::string scene = two_grains;
    scene.erase(scene.find("draw"));
    for (int index = 0; index < 300; ++index) {
        mod += fmt::format("[material.m{}]\n", index);
        scene += fmt::format("[[draw]]\nmaterial = 'm{}'\nrect = [{}, {}, 1, 1]\ntick = 9\n", index, index % 16,
                             index / 16);
    }
    std::vector<std::string> call{"run",         folder.write("a.toml", scene),
                                  "--materials", folder.write("mod.toml", mod),
                                  "--ticks",     "20",
                                  "--every",     "1"};
    const std::array outputs{"report", "wav", "cells", "save"};
    for (const std::string output : outputs)
        append(call, std::array{"--" + output, folder.write(output, "old")});
    append(call, GENERATE(std::vector<std::string>{}, std::vector<std::string>{"--trace", "5,5"},
                          std::vector<std::string>{"--png", "/"}));
    CHECK(scree(call).status != 0);
    for (const std::string output : outputs) CHECK(folder.read(output) == "old");
    CHECK(std::distance(std::filesystem::directory_iterator(folder.path("")), {}) == 2 + std::ssize(outputs));
}

TEST_CASE("An output that cannot be written is refused before the run") {
    const Folder folder;
    const std::string option = GENERATE("--report", "--wav", "--cells", "--save");
    const std::string path = folder.path(GENERATE("no/such", ""));
    const Result result =
        scree({"run", folder.write("a.toml", two_grains), "--ticks", "9", "--trace", "1,0", option, path});
    CHECK(result.status == 1);
    CHECK(result.output.empty());
}

TEST_CASE("A joint or a body that cannot be made is reported with its line") {
    const Folder folder;
    const auto [draw, cause] = GENERATE(table<std::string, std::string>({
        {"motor = [9, 9]", "there is no body at 9, 9 for this motor"},
        {"rope = [1, 2, 9, 9]\ntick = 2", "there is no body at 1, 2 for this rope"},
        {"material = 'water'\nrect = [0, 0, 9, 9]\nbody = true", "a body needs 4 solid atoms"},
        {"material = 'wood'\nrect = [0, 0, 1, 3]\nbody = true", "a body needs 4 solid atoms"},
        {"material = 'wood'\nrect = [0, 0, 1100, 3]\nbody = true", "a body can be 1024 cells"},
    }));
    const Result result =
        scree({"run", folder.write("a.toml", "size = [1100, 16]\n\n[[draw]]\n" + draw), "--ticks", "3"});
    CHECK(result.status == 0);
    CHECK(mentions(result.errors, "a.toml:3: " + cause));
}

TEST_CASE("A name never reaches CSV as a formula") {
    const Folder folder;
    const std::string name = GENERATE("=1+1", "+1", "-1", "@a");
    const std::string scene =
        folder.write("a.toml", "size = [16, 16]\n[[draw]]\nmaterial = '" + name + "'\nrect = [0, 0, 1, 1]");
    const std::string mod = folder.write("mod.toml", "[material.'" + name + "']");
    CHECK(scree({"run", "--materials", mod, scene, "--cells", "-"}).output.starts_with("'" + name + ","));
}

TEST_CASE("A run's sound is as long as the run, and changes nothing") {
    const Folder folder;
    const std::string scene = folder.write(
        "scene.toml", "size = [64, 64]\ndraw = [{ material = 'iron', rect = [20, 20, 9, 9], body = true }]");
    REQUIRE(run_program({"run", scene, "--ticks", "30", "--wav", folder.path("a.wav"), "--cells",
                         folder.path("a")}) == 0);
    REQUIRE(run_program({"run", scene, "--ticks", "30", "--cells", folder.path("b")}) == 0);
    const std::string sound = folder.read("a.wav");
    CHECK(sound.starts_with("RIFF"));
    CHECK(sound.size() == 44 + 24'000 * 4);
    CHECK(sound.find_first_not_of('\0', 44) != std::string::npos);
    CHECK(folder.read("a") == folder.read("b"));
}

}  // namespace scree::test
