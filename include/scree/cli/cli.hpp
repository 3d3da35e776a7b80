#pragma once

#include <string>
#include <vector>

namespace scree {

/// Runs the whole program, given its arguments without its name. Returns the exit status.
int run_program(const std::vector<std::string>& arguments);

}  // namespace scree
