#include "app/dialogs/file_cards.hpp"

#include <fmt/chrono.h>

#include <map>

#include "app/window/icons.hpp"
#include "scree/files/saves/world_file.hpp"

namespace scree {
namespace {

std::chrono::seconds age_of(std::filesystem::file_time_type time) {
    return std::chrono::duration_cast<std::chrono::seconds>(std::filesystem::file_time_type::clock::now() -
                                                            time);
}

std::string age_text(std::filesystem::file_time_type time) {
    const auto minutes = age_of(time).count() / 60;
    if (minutes < 1) return "just now";
    if (minutes < 120) return fmt::format("{} min ago", minutes);
    return minutes < 48 * 60 ? fmt::format("{} hours ago", minutes / 60)
                             : fmt::format("{} days ago", minutes / (24 * 60));
}

std::string date_text(std::filesystem::file_time_type time) {
    const auto then = std::chrono::system_clock::now() - (std::filesystem::file_time_type::clock::now() - time);
    return fmt::format("{:%Y-%m-%d %H:%M:%S}",
                       fmt::localtime(std::chrono::system_clock::to_time_t(
                           std::chrono::time_point_cast<std::chrono::system_clock::duration>(then))));
}

}  // namespace

void FileCards::File::read() {
    const std::string extension = entry.file.extension().string();
    std::error_code ignored;
    if (is_folder) {
        summary = "";
    } else if (std::ranges::count(file_extensions, extension) == 0) {
        constexpr std::uintmax_t kilobyte = 1000;
        summary = fmt::format("{} KB", (file_size(entry.file, ignored) + kilobyte - 1) / kilobyte);
    } else {
        try {
            const Preview preview = read_preview(entry.file);
            image.emplace(preview.thumbnail);
            const char* kind = entry.is_kept() || extension == ".stamp" ? ""
                               : extension == ".replay"                 ? "Recording, "
                                                                        : "Save, ";
            summary = fmt::format("{}{} × {}", kind, preview.size.x, preview.size.y);
        } catch (const InputError&) {
            summary = "Cannot be read";
        }
    }
}

void FileCards::show(const std::vector<Library::Entry>& entries) {
    std::list<File> old = std::exchange(files_, {});
    std::map<std::filesystem::path, std::list<File>::iterator> by_file;
    for (auto card = old.begin(); card != old.end(); ++card) by_file[card->entry.file] = card;
    for (const Library::Entry& entry : entries) {
        const auto known = by_file.extract(entry.file);
        std::error_code ignored;
        if (known && known.mapped()->entry.time == entry.time)
            files_.splice(files_.end(), old, known.mapped());
        else
            files_.emplace_back().is_folder = is_directory(entry.file, ignored);
        files_.back().entry = entry;
    }
}

std::string FileCards::title_of(const Library::Entry& entry, Caption caption, bool is_read) {
    if (caption == Caption::Name) return entry.name;
    if (caption == Caption::FileName) return entry.file.filename().string();
    return is_read ? date_text(entry.time) : "";
}

std::optional<FileCards::Click> FileCards::draw(Caption caption, bool has_menus) {
    std::optional<Click> click;
    for (File& each : files_) {
        const Library::Entry& entry = each.entry;
        const std::string title = title_of(entry, caption, each.summary.has_value());
        const std::string detail =
            each.is_folder || !each.summary ? "" : *each.summary + ", " + age_text(entry.time);
        ImGui::PushID(entry.location.string().c_str());
        ImGui::PushID(caption == Caption::Date ? entry.file.string().c_str() : "");
        const CardClick clicked =
            draw_card({each.image ? &*each.image : nullptr, each.is_folder ? icon::folder : icon::new_world,
                       title, detail, has_menus});
        ImGui::PopID();
        ImGui::PopID();
        if (clicked != CardClick::None) click = {entry, each.is_folder, clicked == CardClick::Menu};
        if (!each.summary && ImGui::IsItemVisible()) each.read();
    }
    return click;
}

}  // namespace scree
