// Drives the real window on a private X server.

#include <chrono>
#include <nlohmann/json.hpp>
#include <sstream>

#include "scree/base/coords.hpp"
#include "scree/files/disk.hpp"
#include "scree/files/library.hpp"
#include "support/catch.hpp"
#include "support/process.hpp"

namespace scree::test {
namespace {

void wait_until(const std::function<bool()>& condition) {
    REQUIRE(eventually(condition));
}

class Screen {
public:
    explicit Screen(const std::vector<std::string>& options = {}) : server_(command(options)) {
        wait_until([&] { return server_.output().ends_with('\n'); });
    }

    void close() { server_.terminate(); }

    std::string display() const { return ":" + std::to_string(std::stoi(server_.output())); }

    /// Runs xdotool, and returns what it printed.
    std::string send(const std::string& words) const {
        std::istringstream stream("xdotool " + words);
        Process tool({std::istream_iterator<std::string>(stream), {}}, display());
        tool.wait();
        return tool.output();
    }

private:
    static std::vector<std::string> command(const std::vector<std::string>& options) {
        std::vector<std::string> words{"Xvfb",     "-displayfd", "1", "-nolisten",  "tcp",
                                       "-noreset", "-screen",    "0", "1280x720x24"};
        words.insert(words.end(), options.begin(), options.end());
        return words;
    }

    Process server_;
};

class Game {
public:
    explicit Game(const std::string& scene, const std::string& materials = "")
        : process_({SCREE_PROGRAM, folder_.write("scene.toml", "title = 'Ready'\n" + scene), "--paused",
                    "--window", "1280x720", "--materials", folder_.write("mod.toml", materials), "--report",
                    "-", "--cells", folder_.path("cells")},
                   screen_.display()) {
        wait_for_title("Ready");
        send("windowfocus --sync " + id_);
    }

    /// The title is set once a world's first frame has been laid out.
    void wait_for_title(const std::string& title) {
        wait_until([&] { return !(id_ = screen_.send("search --name " + title + ".-.Scree")).empty(); });
    }

    void send(const std::string& words) const { screen_.send(words); }
    void resize(const std::string& size) const {
        send("windowsize --sync " + id_ + " " + size);
        let_frames_pass(1);
    }

    /// Each screenshot takes a frame, however slow the machine is.
    void let_frames_pass(int frames) const {
        for (int frame = 0; frame < frames; ++frame) {
            const auto before = files_ending(".png");
            send("key F12");
            wait_until([&] { return files_ending(".png") > before; });
        }
    }

    std::ptrdiff_t files_ending(const std::string& extension) const {
        std::error_code no_folder_yet;
        return std::ranges::count_if(
            std::filesystem::directory_iterator(data_path(""), no_folder_yet),
            [&](const std::filesystem::path& path) { return path.extension() == extension; });
    }

    void edit_materials(const std::string& text) const { folder_.write("mod.toml", text); }
    std::string errors() const { return process_.errors(); }

    std::string data_path(const std::string& name) const { return process_.data_path("scree/" + name); }
    std::size_t kept_worlds() const { return Library(data_path("")).list(Library::Section::Worlds).size(); }
    int lose_display() {
        screen_.close();
        return process_.wait();
    }
    void use_layout(const std::string& layout) const {
        REQUIRE(Process({"setxkbmap", layout}, screen_.display()).wait() == 0);
    }
    int terminate() { return process_.terminate(); }

    nlohmann::json quit(const std::string& keys = "ctrl+q") {
        send("key " + keys);
        REQUIRE(process_.wait() == 0);
        return nlohmann::json::parse(process_.output());
    }

    /// After `quit`: the box around all that is not empty.
    Rect painted() const {
        Rect box{INT32_MAX, INT32_MAX, 0, 0};
        Point cell;
        for (const char letter : folder_.read("cells")) {
            if (letter == '\n')
                cell = {0, cell.y + 1};
            else if (letter == ',')
                ++cell.x;
            else
                box = {std::min(box.left, cell.x), std::min(box.top, cell.y), std::max(box.right, cell.x + 1),
                       std::max(box.bottom, cell.y + 1)};
        }
        return box;
    }

private:
    Screen screen_;
    Folder folder_;
    Process process_;
    std::string id_;
};

}  // namespace

TEST_CASE("An instant click paints under the cursor, and one on the palette only picks", "[window]") {
    Game game("size = [200, 100]");
    game.send("mousemove 60 440 click 1");
    game.let_frames_pass(3);
    // The middle of what the palette and the status bar leave.
    game.send("mousemove 768 362 click 1");
    const nlohmann::json report = game.quit();
    CHECK(report.at("tick") == 0);
    CHECK(report.at("counts").size() == 1);
    CHECK(game.painted() == Rect{95, 45, 106, 56});
}

TEST_CASE("The brush stays under the cursor when the window is resized", "[window]") {
    Game game("size = [200, 100]");
    game.send("key Tab");
    game.resize("800 600");
    game.send("mousemove 202 302 click 1");
    game.quit();
    CHECK(game.painted() == Rect{45, 45, 56, 56});
}

TEST_CASE("Keys clear, reset, cycle and step", "[window]") {
    Game game("size = [200, 100]\n[[draw]]\nmaterial = 'stone'\nrect = [0, 90, 200, 10]");
    game.send("mousemove 700 200 click 1 key c r d o o shift+o period period F1");
    game.let_frames_pass(2);
    // With no delays, so that the click comes before the help has left the screen.
    game.send("key --delay 0 Escape click 1");
    const nlohmann::json report = game.quit();
    CHECK(report.at("tick") == 2);
    CHECK(report.at("counts") == nlohmann::json{{"stone", 2000}, {"gravel", 97}});
}

TEST_CASE("A wrong edit of a material file is reported, and the old materials stay", "[window]") {
    Game game("size = [64, 64]\n[[draw]]\nmaterial = 'goo'\nrect = [0, 0, 4, 4]", "[material.goo]");
    game.edit_materials("[material.goo]\ndensty = 4");
    wait_until([&] { return mentions(game.errors(), "mod.toml:2"); });
    CHECK(game.quit().at("counts") == nlohmann::json{{"goo", 16}});
}

TEST_CASE("Typing a name fires no hotkey, and a save, a screenshot and a GIF reach the disk", "[window]") {
    Game game("size = [200, 100]\n[[draw]]\nmaterial = 'sand'\nrect = [0, 0, 20, 10]");
    game.send("key F9 period period");
    game.let_frames_pass(1);
    game.send("key F9 ctrl+s");
    game.let_frames_pass(4);
    game.send("type crd");
    game.let_frames_pass(8);
    game.send("key Return");
    wait_until([&] { return std::filesystem::exists(game.data_path("crd.scree")); });
    CHECK(game.quit().at("counts") == nlohmann::json{{"sand", 200}});
    CHECK(game.files_ending(".gif") == 1);
}

TEST_CASE("Every panel, dialog and view mode can be shown", "[window]") {
    Game game("size = [200, 100]\n[[draw]]\nmaterial = 'water'\nrect = [0, 40, 200, 60]");
    game.send(
        "mousemove 768 400 key i click 1 key --delay 300 m v v v v d F2 equal equal period ctrl+g Escape "
        "v ctrl+n Escape ctrl+o Escape F3 Escape F1 Escape ctrl+l Escape F4 F5 f");
    CHECK(game.quit().at("counts") == nlohmann::json{{"water", 12'000}});
    CHECK_FALSE(mentions(game.errors(), "scree:"));
}

TEST_CASE("A dialog can open a smaller world than the one in view", "[window]") {
    Game game("size = [2048, 1152]");
    game.send("key ctrl+g mousemove 640 400");
    game.let_frames_pass(4);
    game.send("click 1");
    game.let_frames_pass(4);
    CHECK(game.quit().at("size").at(0) < 1024);
}

TEST_CASE("Enter takes the material that has the very name searched for", "[window]") {
    Game game("size = [200, 100]");
    game.send("key ctrl+f");
    game.let_frames_pass(4);
    game.send("type glass");
    game.let_frames_pass(12);
    game.send("key Return");
    game.let_frames_pass(4);
    game.send("mousemove 768 362 click 1");
    game.let_frames_pass(4);
    CHECK(game.quit().at("counts") == nlohmann::json{{"glass", 97}});
}

TEST_CASE("Work is saved when the program is told to end", "[window]") {
    Game game("size = [200, 100]");
    game.send("mousemove 768 362 click 1");
    game.let_frames_pass(1);
    CHECK(game.terminate() == 0);
    CHECK(game.kept_worlds() == 1);
}

TEST_CASE("A world is kept as it is played, and the Open dialog deletes it and undoes that", "[window]") {
    Game game("size = [200, 100]");
    game.send("mousemove 768 362 click 1");
    wait_until([&] { return game.kept_worlds() == 1; });
    game.send("key ctrl+o");
    // The first card's menu, and then Delete on its page.
    for (const std::string place : {"394 162", "811 122"}) {
        game.let_frames_pass(3);
        game.send("mousemove " + place);
        game.let_frames_pass(1);
        game.send("click 1");
    }
    wait_until([&] { return game.kept_worlds() == 0; });
    game.send("key ctrl+z");
    wait_until([&] { return game.kept_worlds() == 1; });
    CHECK(game.quit().at("counts") == nlohmann::json{{"sand", 97}});
}

TEST_CASE("Quitting asks first when the world cannot be written", "[window]") {
    Game game("size = [200, 100]");
    std::filesystem::create_directories(game.data_path(""));
    replace_file(game.data_path("worlds"), "a file in the folder's place");
    game.send("mousemove 768 362 click 1");
    game.let_frames_pass(1);
    game.send("key ctrl+q");
    game.let_frames_pass(3);
    CHECK(mentions(game.errors(), "Ready: cannot be written"));
    std::filesystem::remove(game.data_path("worlds"));
    game.quit();
    CHECK(game.kept_worlds() == 1);
}

TEST_CASE("A display without OpenGL is explained", "[window]") {
    const Screen screen({"-extension", "GLX"});
    Process game({SCREE_PROGRAM}, screen.display());
    CHECK(game.wait() == 1);
    CHECK(mentions(game.errors(), "OpenGL 3.3"));
}

TEST_CASE("Work is saved when the display is lost", "[window]") {
    Game game("size = [200, 100]");
    game.send("mousemove 768 362 click 1");
    game.let_frames_pass(1);
    CHECK(game.lose_display() == 1);
    CHECK(game.kept_worlds() == 1);
}

TEST_CASE("Ctrl+Q works on a layout with no Q, and under a very long description", "[window]") {
    Game game("description = '" + std::string(30'000, 'w') + "'\nsize = [200, 100]");
    game.use_layout(GENERATE("gr", "il"));
    game.let_frames_pass(2);
    // X11's numbers for the left Ctrl, and for the key where Q would be.
    CHECK(game.quit("37+24").at("tick") == 0);
}

TEST_CASE("Started with no terminal, a bad file opens the window", "[window]") {
    const Screen screen;
    const Process game({SCREE_PROGRAM, "missing.toml"}, screen.display());
    wait_until([&] { return !screen.send("search --name Scree").empty(); });
    CHECK(mentions(game.errors(), "missing.toml"));
}

}  // namespace scree::test
