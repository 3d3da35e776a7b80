// The bridge to the web page: the functions that page.js calls, and the program's calls to page.js.
#include <GLFW/glfw3.h>
#include <emscripten.h>

#include "scree/app/app.hpp"
#include "scree/cli/cli.hpp"
#include "scree/files/scenes/scene_file.hpp"
#include "scree/platform/system.hpp"

EM_JS_DEPS(scree, "$stringToNewUTF8,$UTF8ToString");

namespace {

using namespace scree;

std::string from_page(void* text) {
    const std::unique_ptr<char, void (*)(void*)> owner(static_cast<char*>(text), std::free);
    return owner.get();
}

class Tab final : Page {
public:
    Tab() {
        Launch launch{.sources = MaterialSources({}, platform::data_folder()), .greets = true, .page = this};
        launch.materials = launch.sources.read();
        launch.opening = builtin_scene("welcome", *launch.materials);
        loop = start_loop(launch, workers_, outputs_);
    }

    std::unique_ptr<Loop> loop;

private:
    void pick_file() override { EM_ASM(Module.page.pickFile()); }
    void download(const std::filesystem::path& path) override {
        EM_ASM(Module.page.download(UTF8ToString($0)), path.c_str());
    }
    void download_everything() override { EM_ASM(Module.page.downloadEverything()); }
    void read_clipboard() override { EM_ASM(Module.page.readClipboard()); }
    std::string address() const override {
        return from_page(EM_ASM_PTR(return stringToNewUTF8(Module.page.address())));
    }

    Workers workers_{0};
    Outputs outputs_{{}};
};

std::unique_ptr<Tab> tab;

void guarded(auto work) {
    try {
        work();
    } catch (const std::bad_alloc&) {
        EM_ASM(Module.page.stop("The browser has run out of memory. Try a smaller world."));
    } catch (const std::exception& error) {
        EM_ASM(Module.page.stop(UTF8ToString($0)), error.what());
    }
}

}  // namespace

extern "C" {

EMSCRIPTEN_KEEPALIVE void scree_start() {
    guarded([] { tab = std::make_unique<Tab>(); });
}

EMSCRIPTEN_KEEPALIVE void scree_frame() {
    guarded([] { tab->loop->frame(); });
}

EMSCRIPTEN_KEEPALIVE void scree_resize(int width, int height) {
    glfwSetWindowSize(glfwGetCurrentContext(), width, height);
}

EMSCRIPTEN_KEEPALIVE void scree_open(const char* path) {
    guarded([&] { tab->loop->open_file(path); });
}

/// The share code is read from `page.code`. String arguments are passed on the stack, and a code may be too
/// long for that.
EMSCRIPTEN_KEEPALIVE void scree_open_code(const char* name) {
    guarded(
        [&] { tab->loop->open_code(from_page(EM_ASM_PTR(return stringToNewUTF8(Module.page.code))), name); });
}

EMSCRIPTEN_KEEPALIVE void scree_pinch(float x, float y, float across, float down, float zoom) {
    tab->loop->pinch({x, y}, {across, down}, zoom);
}

EMSCRIPTEN_KEEPALIVE bool scree_is_over_panel(float x, float y) {
    return tab->loop->is_over_panel({x, y});
}

EMSCRIPTEN_KEEPALIVE bool scree_is_typing() {
    return tab->loop->is_typing();
}

EMSCRIPTEN_KEEPALIVE bool scree_keep_work() {
    bool is_kept = !tab;
    if (tab) guarded([&] { is_kept = tab->loop->keep_work(); });
    return is_kept;
}

// Emscripten's GLFW lacks the functions from here on.

int glfwGetError(const char** description) {
    if (description != nullptr) *description = "the browser gave no WebGL 2";
    return GLFW_NO_ERROR;
}

/// No key needs a name here, since a browser's key codes already follow the keyboard's layout.
const char* glfwGetKeyName(int /*key*/, int /*scancode*/) {
    return nullptr;
}

void glfwSwapInterval(int /*interval*/) {}

void glfwSetWindowMonitor(GLFWwindow* /*window*/, GLFWmonitor* /*monitor*/, int /*x*/, int /*y*/, int /*width*/,
                          int /*height*/, int /*rate*/) {
    EM_ASM(Module.page.toggleFullScreen());
}

const GLFWvidmode* glfwGetVideoMode(GLFWmonitor* /*monitor*/) {
    static constexpr GLFWvidmode any{};
    return &any;
}

void glfwSetClipboardString(GLFWwindow* /*window*/, const char* text) {
    EM_ASM(Module.page.writeClipboard(UTF8ToString($0)), text);
}

const char* glfwGetClipboardString(GLFWwindow* /*window*/) {
    static std::string pasted;
    pasted = from_page(EM_ASM_PTR(return stringToNewUTF8(Module.page.pasted)));
    return pasted.c_str();
}
}

/// The page never calls this. Tests do, to check that this build gives the same results as the others.
int main(int count, char** words) {
    return run_program({words + 1, words + count});
}
