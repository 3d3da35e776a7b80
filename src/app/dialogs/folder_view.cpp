#include "app/dialogs/folder_view.hpp"

#include "scree/base/text.hpp"
#include "scree/files/disk.hpp"
#include "scree/files/foreign/foreign.hpp"
#include "scree/files/saves/world_file.hpp"
#include "scree/platform/system.hpp"

namespace scree {
namespace {

bool can_be_opened(const std::filesystem::path& path) {
    const std::string extension = normalize_name(path.extension().string());
    return std::ranges::count(file_extensions, extension) > 0 || extension == ".toml" ||
           is_named_as_foreign(path) || is_named_as_picture(path);
}

}  // namespace

void FolderView::enter(const std::filesystem::path& folder) {
    folder_ = folder;
    typed_ = folder.string();
    std::vector<Library::Entry> files;
    std::vector<Library::Entry> folders;
    for (const std::filesystem::path& path : contents_of(folder_)) {
        std::error_code ignored;
        if (is_directory(path, ignored) && !platform::is_browser() &&
            !Library(platform::data_folder()).is_private(path))
            folders.push_back({path, path});
        else if (is_regular_file(path, ignored) && can_be_opened(path))
            files.push_back({path, path, "", last_write_time(path, ignored)});
    }
    std::ranges::stable_sort(files, std::greater(), &Library::Entry::time);
    append(files, folders);
    cards_.show(files);
}

std::optional<std::filesystem::path> FolderView::draw(const std::filesystem::path& saves_folder) {
    if (!platform::is_browser()) {
        if (button("Up")) enter(folder_.parent_path());
        ImGui::SameLine();
        if (button("Home")) enter(platform::home_folder());
        ImGui::SameLine();
        if (button("My saves")) enter(saves_folder);
        ImGui::SameLine();
        text_field("Folder", typed_);
        if (ImGui::IsItemDeactivatedAfterEdit()) enter(typed_);
    }
    const ScrollingList list("files");
    if (cards_.empty()) dim_text("This folder has no files for Scree.");
    const std::optional<FileCards::Click> click = cards_.draw(FileCards::Caption::FileName, false);
    if (click && click->is_folder) enter(click->entry.file);
    return click && !click->is_folder ? std::optional(click->entry.file) : std::nullopt;
}

}  // namespace scree
