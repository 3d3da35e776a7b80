#pragma once

#include "files/saves/envelope.hpp"

namespace scree {

// These convert an envelope to the text of a share code, and back. All three throw InputError.

std::string as_code(const Envelope& envelope);
Envelope from_code(std::string_view message, const std::string& file);
[[noreturn]] void refuse_to_share();

}  // namespace scree
