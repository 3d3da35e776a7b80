#include "app/storage/opener.hpp"

#include "scree/files/disk.hpp"
#include "scree/files/materials/material_file.hpp"
#include "scree/files/saves/share_code.hpp"
#include "scree/files/scenes/scene_file.hpp"

namespace scree {

Opener::Opener(Game& game, const Autosaver& autosaver, const Settings& settings, Editor& editor, UiState& ui,
               Notices& notices, std::function<void()> on_world_opened)
    : game_(game),
      autosaver_(autosaver),
      settings_(settings),
      editor_(editor),
      ui_(ui),
      notices_(notices),
      on_world_opened_(std::move(on_world_opened)) {
    autosaver.library().migrate_autosaves();
    const std::vector<Library::Entry> worlds = autosaver.library().list(Library::Section::Worlds);
    if (const auto last = std::ranges::find_if(worlds, &Library::Entry::is_kept); last != worlds.end())
        resume_offer_ = *last;
}

void Opener::open(Opening opening, const std::filesystem::path& file) {
    editor_.toolbox.cancel_drag();
    try {
        game_.open(std::move(opening), file);
    } catch (const InputError& error) {
        return notices_.show_error(error.what());
    }
    ui_.dialog = Dialog::None;
    dismiss_offer();
    editor_.selection = {};
    editor_.clipboard.selection = {};
    editor_.toolbox.take_corners();
    editor_.erases = false;
    if (game_.world().challenge.binds_player()) editor_.toolbox.chosen = ToolId::Paint;
    editor_.ensure_valid_material();
    on_world_opened_();
    introduce_scene();
}

void Opener::introduce_scene() {
    const Scene& scene = game_.timeline().sandbox().scene();
    scene.caveat.empty() ? notices_.show_info(scene.description) : notices_.show_error(scene.caveat);
}

void Opener::reset() {
    try {
        game_.reset();
    } catch (const InputError& error) {
        notices_.show_error(error.what());
    }
}

void Opener::retry() {
    // A challenge that was resumed from the library would only be reset to where the player left it.
    const Challenge challenge = game_.world().challenge;
    for (const std::string& name : builtin_scene_names(Shelf::Challenges)) {
        Scene scene = builtin_scene(name, *game_.player_materials(), Shelf::Challenges);
        if (scene.challenge.title == challenge.title &&
            std::ranges::equal(scene.challenge.goals, challenge.goals, {}, &Goal::area, &Goal::area))
            return open(std::move(scene));
    }
    reset();
}

void Opener::open_file(const std::filesystem::path& path, std::optional<Matching> matching) {
    std::string message;
    try {
        return open_by_kind(path, matching);
    } catch (const std::runtime_error& error) {
        message = error.what();
    } catch (const std::bad_alloc&) {
        message = path.string() + ": there is not enough memory to open this.";
    }
    // The player knows a kept world by its name, and not by the file of one of its versions.
    if (const Library::Entry entry = autosaver_.library().entry_of(path);
        entry.is_kept() && message.starts_with(path.string()))
        message =
            entry.name + message.substr(path.string().size()) + " The library may have an earlier version.";
    notices_.show_error(message);
}

void Opener::open_by_kind(const std::filesystem::path& path, std::optional<Matching> matching) {
    constexpr std::size_t code_search_length = 4096;  // A share code must begin within this many bytes.
    refuse_stream(path);
    const std::string head = read_start(path, signature_size);
    if (kind_of(head) == FileKind::Stamp) {
        start_pasting(decode_stamp(read_file(path, largest_binary_file), path.string()));
        // Otherwise Ctrl+V would go back to a code that is still on the system's clipboard.
        editor_.clipboard.supersedes_system_clipboard = true;
    } else if ((is_picture(head) || (is_named_as_picture(path) && !kind_of(head))) && !matching) {
        ui_.dialog_file = path;
        ui_.dialog = Dialog::Import;
    } else if (!kind_of(head) && path.extension() != ".toml" &&
               has_share_code(read_start(path, code_search_length))) {
        open_code(read_file(path, largest_binary_file), path.filename().string());
    } else if (is_material_file(path)) {
        // A browser has no way to read the file again, so it keeps a copy among the mods.
        platform::is_browser() ? game_.sources().install(path) : game_.sources().add(path);
        ui_.dialog = Dialog::None;
    } else {
        open(read_opening(path, game_.player_materials(), matching.value_or(Matching::NearestMaterial)), path);
    }
}

void Opener::open_entry(const Library::Entry& entry) {
    // If the entry is the open world, that is already newer than the entry's file.
    const WorldIdentity& open_world = autosaver_.world();
    if (entry.is_kept() && open_world.is_modified && open_world.file.parent_path() == entry.location)
        ui_.dialog = Dialog::None;
    else
        open_file(entry.file);
}

void Opener::join(const std::string& link) {
    try {
        editor_.toolbox.cancel_drag();
        game_.join_room(net::Invitation::parse(link), settings_.name);
        ui_.dialog = Dialog::None;
    } catch (const InputError& error) {
        notices_.show_error(error.what());
    }
}

void Opener::open_code(const std::string& text, const std::string& name) {
    if (net::Invitation::is_in(text)) return join(text);
    try {
        std::variant<Save, Clip> shared = read_share_code(text, name);
        if (auto* save = std::get_if<Save>(&shared)) return open(std::move(*save));
        start_pasting(std::get<Clip>(std::move(shared)));
    } catch (const InputError& error) {
        notices_.show_error(error.what());
    }
}

void Opener::start_pasting(Clip clip) {
    editor_.clipboard.set_clip(std::move(clip), game_);
    ui_.dialog = Dialog::None;
    editor_.start_pasting();
}

}  // namespace scree
