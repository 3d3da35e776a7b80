// Files are in memory, and storage.js copies them to the browser's database.
#include "scree/platform/system.hpp"

#include <emscripten.h>
#include <emscripten/heap.h>
#include <emscripten/threading.h>

namespace scree::platform {

bool is_browser() {
    return true;
}

int core_count() {
    return emscripten_has_threading_support() != 0 ? EM_ASM_INT(return Module.threads) : 1;
}

bool has_terminal() {
    return false;
}

double peak_megabytes() {
    return static_cast<double>(emscripten_get_heap_size()) / (1 << 20);
}

std::filesystem::path config_folder() {
    return "/saves/.settings";
}

std::filesystem::path data_folder() {
    return "/saves";
}

std::filesystem::path home_folder() {
    return data_folder();
}

std::filesystem::path program_folder() {
    return "/";
}

/// When tests run the program under Node.js, there is no page.
void note_changed_files() {
    EM_ASM(if (Module.page) Module.page.filesChanged());
}

std::FILE* open_to_write(const std::filesystem::path& path) {
    return std::fopen(path.c_str(), "wb");
}

bool sync(std::FILE* /*file*/) {
    return true;
}

bool rename_over(const std::filesystem::path& from, const std::filesystem::path& to) {
    return std::rename(from.c_str(), to.c_str()) == 0;
}

int process_id() {
    return 1;
}

bool has_ended(int /*process*/) {
    return false;
}

/// A lock does nothing here. Each tab has its own copy of the files, so nothing else can contend for one.
FileLock::FileLock(const std::filesystem::path& /*path*/) {}

FileLock::~FileLock() = default;

void hold_requests_to_quit() {}

bool is_asked_to_quit() {
    return false;
}

}  // namespace scree::platform
