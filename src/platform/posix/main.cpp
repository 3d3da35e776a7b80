#include <csignal>

#include "scree/cli/cli.hpp"

int main(int argc, char** argv) {
    // With SIGPIPE ignored, a closed pipe is a failed write like any other, with a message and an exit status.
    static_cast<void>(std::signal(SIGPIPE, SIG_IGN));
    return scree::run_program({argv + 1, argv + argc});
}
