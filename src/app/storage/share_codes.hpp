#pragma once

#include "app/editing/clipboard.hpp"

namespace scree {

/// The maker of share codes, which are worlds or clips as text that can be pasted into a chat.
class ShareCodes {
public:
    enum class Subject : std::uint8_t { World, LinkToWorld, Selection };
    using SetSystemClipboard = std::function<void(const char*)>;

    /// `page` is null except in a browser, and only there can a link be made.
    ShareCodes(Game& game, Clipboard& clipboard, Notices& notices, const Page* page)
        : game_(game), clipboard_(clipboard), notices_(notices), page_(page) {}

    /// Puts a code on the system's clipboard, and tells the player how that went. Returns false if the subject
    /// cannot be made into a code, and has to be saved as a file.
    bool copy(Subject subject, const SetSystemClipboard& set_system_clipboard);

private:
    /// Returns an empty string if there is nothing to share. Throws InputError.
    std::string code_of(Subject subject);

    Game& game_;
    Clipboard& clipboard_;
    Notices& notices_;
    const Page* page_;
};

}  // namespace scree
