#include "app/storage/share_codes.hpp"

#include <fmt/format.h>

#include "scree/files/saves/share_code.hpp"

namespace scree {

bool ShareCodes::copy(Subject subject, const SetSystemClipboard& set_system_clipboard) {
    try {
        const std::string code = code_of(subject);
        if (code.empty()) return true;
        set_system_clipboard(code.c_str());
        clipboard_.supersedes_system_clipboard = false;
        notices_.show_info(fmt::format("Copied {} letters. Paste them anywhere.", code.size()));
        return true;
    } catch (const InputError& error) {
        notices_.show_error(error.what());
        return false;
    }
}

std::string ShareCodes::code_of(Subject subject) {
    if (subject == Subject::Selection) {
        const std::string refusal = clipboard_.copy(game_);
        if (refusal.empty()) return share_code(*clipboard_.clip());
        notices_.show_info(refusal);
        return "";
    }
    game_.timeline().refresh();
    const std::string code = share_code(game_.timeline().sandbox());
    return subject == Subject::LinkToWorld ? page_->address() + '#' + code : code;
}

}  // namespace scree
