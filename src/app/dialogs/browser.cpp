#include "app/dialogs/browser.hpp"

#include <fmt/format.h>

#include "app/window/icons.hpp"
#include "scree/files/foreign/foreign.hpp"
#include "scree/files/text/text.hpp"

namespace scree {

namespace {

namespace fs = std::filesystem;

bool is_own_kind(const fs::path& path) {
    return std::ranges::count(file_extensions, path.extension().string()) > 0;
}

bool can_be_opened(const fs::path& path) {
    return is_own_kind(path) || is_named_as_foreign(path) ||
           normalize_name(path.extension().string()) == ".toml" || is_named_as_picture(path);
}

std::string age_of(fs::file_time_type time) {
    const auto minutes =
        std::chrono::duration_cast<std::chrono::minutes>(fs::file_time_type::clock::now() - time).count();
    if (minutes < 1) return "just now";
    if (minutes < 120) return fmt::format("{} min ago", minutes);
    return minutes < 48 * 60 ? fmt::format("{} hours ago", minutes / 60)
                             : fmt::format("{} days ago", minutes / (24 * 60));
}

}  // namespace

void Browser::enter(const fs::path& folder) {
    folder_ = folder;
    typed_folder_ = folder.string();
    entries_.clear();
    std::error_code error;
    for (fs::directory_iterator each(folder_, error), end; !error && each != end; each.increment(error)) {
        std::error_code ignored;
        const bool is_folder = each->is_directory(ignored);
        if (each->path().filename().string().starts_with('.') ||
            !(is_folder || (each->is_regular_file(ignored) && can_be_opened(*each))))
            continue;
        Entry& entry = entries_.emplace_back();
        entry.path = *each;
        entry.is_folder = is_folder;
        entry.time = each->last_write_time(ignored);
    }
    // The newest files first, and then folders by name.
    entries_.sort([](const Entry& a, const Entry& b) {
        if (a.is_folder != b.is_folder) return b.is_folder;
        return a.is_folder ? a.path < b.path : a.time > b.time;
    });
}

void Browser::draw(Gui& gui, Session& session, bool is_new) {
    const bool stamps = session.dialog == Dialog::Stamps || session.dialog == Dialog::SaveStamp;
    const bool saves = session.dialog == Dialog::Save || session.dialog == Dialog::SaveStamp;
    if (is_new) {
        enter(stamps ? session.storage.stamp_folder() : session.storage.folder());
        to_replace_.clear();
        // A dialog's first frames only lay it out.
        frames_to_focus_ = 8;
        kind_ = stamps ? FileKind::Stamp : FileKind::Save;
        if (stamps || name_.empty()) name_ = stamps ? "Stamp" : session.game.timeline().sandbox().scene().title;
    }
    constexpr std::array titles{"Open", "Save", "Stamps", "Keep as a stamp"};
    begin_dialog(gui, session, titles[(stamps ? 2 : 0) + (saves ? 1 : 0)], {900, 560});
    if (saves) draw_name_row(session);
    draw_folder_row(session);
    draw_entries(gui, session, saves);
    ImGui::End();
}

void Browser::draw_folder_row(const Session& session) {
    if (session.page != nullptr && session.dialog == Dialog::Open) {
        if (primary_button("From this device")) session.page->pick_file();
        ImGui::SameLine();
    }
    if (ImGui::Button("Up")) enter(folder_.parent_path());
    ImGui::SameLine();
    if (ImGui::Button("My saves")) enter(session.storage.folder());
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-1);
    text_field("##folder", typed_folder_);
    if (ImGui::IsItemDeactivatedAfterEdit()) enter(typed_folder_);
}

void Browser::draw_name_row(Session& session) {
    if (!to_replace_.empty()) {
        ImGui::AlignTextToFramePadding();
        colored_text(fmt::format("There is already a file called {}.", to_replace_.filename().string()),
                     error_color);
        ImGui::SameLine();
        if (primary_button("Replace it")) save(session, to_replace_);
        ImGui::SameLine();
        if (ImGui::Button("Keep it")) to_replace_.clear();
        return;
    }
    if (frames_to_focus_ > 0) take_keys_next();
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x * 0.4F);
    text_field("##name", name_, "A name");
    frames_to_focus_ = ImGui::IsItemActive() ? 0 : std::max(0, frames_to_focus_ - 1);
    const bool entered = session.requests.confirm && typed_folder_ == folder_.string();
    ImGui::SameLine();
    const bool asked = primary_button("Save") || entered;
    key_tooltip("Save", "Enter");
    ImGui::SameLine();
    if (kind_ == FileKind::Stamp)
        ImGui::NewLine();
    else
        choice_row(kind_, {"The world as it is", "A recording of how it got here"});
    if (!asked) return;

    if (name_.empty() || name_.starts_with('.') || name_.find_first_of("/\\") != std::string::npos)
        return session.notices.complain("A name must not be empty, start with a dot, or have a slash in it.");
    const std::string_view extension = file_extensions[static_cast<std::size_t>(kind_)];
    const fs::path path = folder_ / (name_ + std::string(name_.ends_with(extension) ? "" : extension));
    std::error_code ignored;
    if (fs::exists(path, ignored))
        to_replace_ = path;
    else
        save(session, path);
}

void Browser::save(Session& session, const fs::path& path) const {
    if (kind_ == FileKind::Stamp)
        session.storage.save_stamp(path, session.clipboard.clip);
    else
        session.storage.save(path, kind_, session.game.timeline());
    session.dialog = Dialog::None;
}

void Browser::draw_entries(const Gui& gui, Session& session, bool saves) {
    ImGui::BeginChild("files");
    if (entries_.empty())
        dim_text(session.dialog == Dialog::Stamps
                     ? "No stamps yet. Select something with S, and press Ctrl+Shift+C."
                     : "Nothing here yet. Saves, recordings, scenes and pictures can also be dropped on the "
                       "window.");
    const Entry* clicked = nullptr;
    for (Entry& entry : entries_) {
        ImGui::PushID(&entry);
        if (card(gui, entry.image ? &*entry.image : nullptr, entry.is_folder ? icon::folder : icon::new_world,
                 entry.path.filename().string(), entry.detail.value_or(""), 1))
            clicked = &entry;
        ImGui::PopID();
        if (entry.detail || entry.is_folder || !ImGui::IsItemVisible()) continue;
        entry.detail = age_of(entry.time);
        try {
            if (!is_own_kind(entry.path)) continue;
            const Preview preview = read_preview(entry.path);
            entry.image.emplace(preview.thumbnail);
            entry.detail = fmt::format("{} × {}, {}", preview.size.x, preview.size.y, age_of(entry.time));
        } catch (const InputError&) {
            entry.detail = "cannot be read";
        }
    }
    ImGui::EndChild();
    if (clicked == nullptr) return;
    const fs::path path = clicked->path;
    if (clicked->is_folder)
        enter(path);
    else if (saves)
        name_ = path.stem().string();
    else
        session.open_file(path);
}

}  // namespace scree
