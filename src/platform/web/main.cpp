// The bridge to the web page: the functions that page.js calls, and the program's calls to page.js.
#include <GLFW/glfw3.h>
#include <emscripten.h>

#include "scree/app/app.hpp"
#include "scree/cli/cli.hpp"
#include "scree/files/scenes/scene_file.hpp"
#include "scree/platform/system.hpp"

EM_JS_DEPS(scree, "$stringToNewUTF8,$UTF8ToString,$GLFW,$AL");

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

    bool has_touch_screen() const override { return EM_ASM_INT(return Module.page.hasTouchScreen()) != 0; }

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

/// The bits are those of `modifiersOf` in input.js.
Modifiers modifiers_in(int bits) {
    return {.shift = (bits & 1) != 0, .control = (bits & 2) != 0, .alt = (bits & 4) != 0};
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
    // Emscripten's GLFW notices only the first change of the pixel ratio by itself.
    EM_ASM(GLFW.onDevicePixelRatioChange());
    glfwSetWindowSize(glfwGetCurrentContext(), width, height);
    tab->loop->send(Exposed{});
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

EMSCRIPTEN_KEEPALIVE void scree_move_mouse(float x, float y) {
    tab->loop->send(PointerMoved{{x, y}});
}

EMSCRIPTEN_KEEPALIVE void scree_leave() {
    tab->loop->send(PointerLeft{});
}

EMSCRIPTEN_KEEPALIVE void scree_button(int button, bool down, int modifiers) {
    tab->loop->send(ButtonChanged{static_cast<Button>(button), down, modifiers_in(modifiers)});
}

EMSCRIPTEN_KEEPALIVE void scree_wheel(float notches, int modifiers) {
    tab->loop->send(WheelTurned{notches, modifiers_in(modifiers)});
}

/// `age` is the number of seconds since the event.
EMSCRIPTEN_KEEPALIVE void scree_finger(int finger, int phase, float x, float y, double age) {
    tab->loop->send(
        FingerChanged{finger, static_cast<FingerChanged::Phase>(phase), {x, y}, seconds_now() - age});
}

EMSCRIPTEN_KEEPALIVE void scree_key(int key_code, bool down, bool repeat, int modifiers, int typed) {
    const int key = EM_ASM_INT(return GLFW.DOMToGLFWKeyCode($0), key_code);
    tab->loop->send(
        KeyChanged{key, down, repeat, modifiers_in(modifiers), std::nullopt, static_cast<char32_t>(typed)});
}

/// Call this from the handler of a gesture, for the things that a browser allows only there.
EMSCRIPTEN_KEEPALIVE void scree_settle() {
    EM_ASM(AL.currentCtx && AL.currentCtx.audioCtx.resume());
    guarded([] { tab->loop->settle(); });
}

/// Tells the page which text field has the focus, if any has.
EMSCRIPTEN_KEEPALIVE void scree_report_field() {
    const std::optional<TextEntry> entry = tab->loop->text_entry();
    if (!entry) return EM_ASM(Module.page.field.hide());
    EM_ASM(Module.page.field.show($0, UTF8ToString($1), $2, $3, $4, $5, $6, $7), entry->id, entry->text.c_str(),
           entry->is_number, entry->line_height, entry->box.left, entry->box.top, entry->box.width(),
           entry->box.height());
}

EMSCRIPTEN_KEEPALIVE void scree_set_text(const char* text) {
    guarded([&] { tab->loop->set_text(text); });
}

EMSCRIPTEN_KEEPALIVE void scree_scroll_text(float pixels) {
    guarded([&] { tab->loop->scroll_text(pixels); });
}

EMSCRIPTEN_KEEPALIVE void scree_stop_typing() {
    guarded([] { tab->loop->stop_typing(); });
}

/// Tells the page where each control is, and where the world is.
EMSCRIPTEN_KEEPALIVE void scree_report_layout() {
    for (const Control& control : tab->loop->controls()) {
        const Rect shown = control.box.clipped_to(control.panel);
        EM_ASM(Module.page.layout.addControl(UTF8ToString($0), $1, $2, $3, $4, $5), control.label.c_str(),
               control.is_caption, shown.left, shown.top, shown.width(), shown.height());
    }
    const Vec2 origin = tab->loop->pixel_of({});
    EM_ASM(Module.page.layout.placeWorld($0, $1, $2), origin.x, origin.y,
           tab->loop->pixel_of({1, 0}).x - origin.x);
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
