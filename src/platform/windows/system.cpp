#include "scree/platform/system.hpp"

#include <io.h>
#include <windows.h>
// These two headers must come after windows.h.
#include <psapi.h>
#include <shlobj.h>

#include <atomic>
#include <cerrno>
#include <thread>

namespace scree::platform {
namespace {

std::atomic<bool> has_been_asked_to_quit = false;

std::filesystem::path known_folder(const KNOWNFOLDERID& id) {
    wchar_t* name = nullptr;
    const bool is_known = SHGetKnownFolderPath(id, KF_FLAG_CREATE, nullptr, &name) == S_OK;
    std::filesystem::path folder = is_known ? name : L".";
    CoTaskMemFree(name);
    return folder;
}

/// Asks the main thread to quit, and never returns. Windows ends the program as soon as the handler that calls
/// this returns, which would leave no time to save.
void quit_and_wait() {
    has_been_asked_to_quit = true;
    Sleep(INFINITE);
}

/// Runs a hidden window that waits for the user to sign out. Only a window is told of that, and GLFW's window
/// ignores the message.
void watch_for_signing_out() {
    WNDCLASSW kind{};
    kind.lpszClassName = L"Scree's watch";
    kind.lpfnWndProc = [](HWND window, UINT message, WPARAM first, LPARAM second) {
        if (message == WM_ENDSESSION && first != 0) quit_and_wait();
        return DefWindowProcW(window, message, first, second);
    };
    RegisterClassW(&kind);
    CreateWindowW(kind.lpszClassName, L"", 0, 0, 0, 0, 0, nullptr, nullptr, nullptr, nullptr);
    for (MSG message; GetMessageW(&message, nullptr, 0, 0) > 0;) DispatchMessageW(&message);
}

}  // namespace

bool is_browser() {
    return false;
}

int core_count() {
    return static_cast<int>(std::thread::hardware_concurrency());
}

bool has_terminal() {
    DWORD mode = 0;
    return GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &mode) != 0;
}

double peak_megabytes() {
    PROCESS_MEMORY_COUNTERS counters{};
    GetProcessMemoryInfo(GetCurrentProcess(), &counters, sizeof counters);
    return static_cast<double>(counters.PeakWorkingSetSize) / (1 << 20);
}

std::filesystem::path config_folder() {
    return data_folder();
}

std::filesystem::path data_folder() {
    return known_folder(FOLDERID_RoamingAppData) / "Scree";
}

std::filesystem::path home_folder() {
    return known_folder(FOLDERID_Documents);
}

std::filesystem::path program_folder() {
    std::wstring path(32768, 0);
    path.resize(GetModuleFileNameW(nullptr, path.data(), static_cast<DWORD>(path.size())));
    return std::filesystem::path(path).parent_path();
}

void note_changed_files() {}

std::FILE* open_to_write(const std::filesystem::path& path) {
    return _wfopen(path.c_str(), L"wb");
}

bool sync(std::FILE* file) {
    return _commit(_fileno(file)) == 0;
}

bool rename_over(const std::filesystem::path& from, const std::filesystem::path& to) {
    // A virus scanner or the indexer may have a new file open for a moment, so the rename is retried.
    constexpr int most_tries = 10;
    constexpr DWORD pause = 50;  // milliseconds
    for (int tries = 0; tries < most_tries; ++tries, Sleep(pause))
        if (MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) != 0)
            return true;
    errno = EACCES;
    return false;
}

int process_id() {
    return static_cast<int>(GetCurrentProcessId());
}

bool has_ended(int process) {
    const HANDLE handle = OpenProcess(SYNCHRONIZE, FALSE, process);
    if (handle == nullptr) return GetLastError() == ERROR_INVALID_PARAMETER;
    const bool is_over = WaitForSingleObject(handle, 0) == WAIT_OBJECT_0;
    CloseHandle(handle);
    return is_over;
}

FileLock::FileLock(const std::filesystem::path& path) {
    const HANDLE file =
        CreateFileW(path.c_str(), GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                    OPEN_ALWAYS, FILE_ATTRIBUTE_NORMAL, nullptr);
    handle_ = reinterpret_cast<std::intptr_t>(file);
    // A Windows lock blocks reads and writes of the bytes that it covers, so it is put on a byte far past the
    // end of any file.
    constexpr DWORD far_byte = 0x7fffffff;
    was_refused_ =
        handle_ != -1 && LockFile(file, 0, far_byte, 1, 0) == 0 && GetLastError() == ERROR_LOCK_VIOLATION;
}

FileLock::~FileLock() {
    if (handle_ != -1) CloseHandle(reinterpret_cast<HANDLE>(handle_));
}

void hold_requests_to_quit() {
    std::thread(watch_for_signing_out).detach();
    SetConsoleCtrlHandler(
        [](DWORD event) -> BOOL {
            has_been_asked_to_quit = true;
            if (event == CTRL_CLOSE_EVENT) quit_and_wait();
            return TRUE;
        },
        TRUE);
}

bool is_asked_to_quit() {
    return has_been_asked_to_quit;
}

}  // namespace scree::platform
