#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <codecvt>
#include <cstdio>
#include <filesystem>

#include "scree/cli/cli.hpp"

namespace {

/// Attaches standard output and standard error to the console of the parent process, unless they are
/// redirected. A windowed program gets no console of its own.
void borrow_console() {
    const auto is_missing = [](DWORD stream) { return GetFileType(GetStdHandle(stream)) == FILE_TYPE_UNKNOWN; };
    const bool lacks_output = is_missing(STD_OUTPUT_HANDLE);
    const bool lacks_errors = is_missing(STD_ERROR_HANDLE);
    if (!lacks_output) _setmode(_fileno(stdout), _O_BINARY);
    if (AttachConsole(ATTACH_PARENT_PROCESS) == 0) return;
    SetConsoleOutputCP(CP_UTF8);
    if (lacks_output) std::freopen("CONOUT$", "w", stdout);
    if (lacks_errors) std::freopen("CONOUT$", "w", stderr);
}

}  // namespace

// The standard library of g++ 12 writes paths as UTF-8, but reads them through this function, as Latin-1. This
// definition replaces it with one that reads UTF-8.
std::codecvt_base::result std::codecvt<wchar_t, char, std::mbstate_t>::do_in(
    state_type& state, const char* from, const char* from_end, const char*& from_next, wchar_t* to,
    wchar_t* to_end, wchar_t*& to_next) const {
    return std::codecvt_utf8_utf16<wchar_t>().in(state, from, from_end, from_next, to, to_end, to_next);
}

int wmain(int count, wchar_t** words) {
    borrow_console();
    std::vector<std::string> arguments;
    for (int index = 1; index < count; ++index)
        arguments.push_back(std::filesystem::path(words[index]).string());
    return scree::run_program(arguments);
}
