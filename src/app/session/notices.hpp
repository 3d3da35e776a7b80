#pragma once

#include <algorithm>
#include <deque>
#include <string>

#include "scree/base/error.hpp"

namespace scree {

/// The queue of short messages that are shown to the player, the latest last. A new message that is not an
/// error replaces the last such message.
class Notices {
public:
    struct Notice {
        std::string text;
        bool is_error = false;
        double seconds_left = 0;
    };

    /// Removes a folder from the paths in all later notices. A browser's folders mean nothing to the player.
    void hide_folder(const std::string& folder) { hidden_ = folder + '/'; }

    const std::deque<Notice>& all() const { return all_; }
    void show_info(const std::string& text) {
        constexpr double letters_a_second = 12;
        add({text, false, std::clamp(static_cast<double>(text.size()) / letters_a_second, 6.0, 15.0)});
    }
    /// Shows an error, and writes it to standard error.
    void show_error(std::string text) {
        print_message(text);
        show_logged_error(std::move(text));
    }
    /// Shows an error that has been written to standard error already.
    void show_logged_error(std::string text) { add({std::move(text), true, 20}); }
    void dismiss(const std::string& text) {
        std::erase_if(all_, [&](const Notice& notice) { return notice.text == text; });
    }
    void clear() { all_.clear(); }

    /// Lets time pass, and returns whether any notice has expired.
    bool age(double seconds) {
        for (Notice& notice : all_) notice.seconds_left -= seconds;
        return std::erase_if(all_, [](const Notice& notice) { return notice.seconds_left <= 0; }) > 0;
    }

private:
    void add(Notice notice) {
        constexpr std::size_t most_shown = 3;
        for (std::size_t at = 0; !hidden_.empty() && (at = notice.text.find(hidden_)) != std::string::npos;)
            notice.text.erase(at, hidden_.size());
        std::erase_if(all_, [&](const Notice& old) {
            return old.text == notice.text || (!old.is_error && !notice.is_error);
        });
        if (all_.size() == most_shown) all_.pop_front();
        if (!notice.text.empty()) all_.push_back(std::move(notice));
    }

    std::deque<Notice> all_;
    std::string hidden_;
};

}  // namespace scree
