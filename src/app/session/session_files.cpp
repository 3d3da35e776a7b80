// What a session opens, and what it keeps.
#include "app/session/session.hpp"
#include "scree/files/file_names.hpp"
#include "scree/files/materials/material_file.hpp"
#include "scree/files/saves/share_code.hpp"

namespace scree {

namespace {

constexpr double seconds_between_settings = 3;
/// The bytes of a file within which a code must begin.
constexpr std::size_t start_of_message = 4096;

Launch with_settings(Launch launch, const Settings& settings) {
    launch.schedule = launch.schedule.value_or(settings.schedule);
    return launch;
}

}  // namespace

Session::Session(const Launch& launch, const Folders& folders, Workers& workers, Outputs& outputs)
    : page(launch.page),
      storage(folders, notices, page),
      settings(storage.load_settings()),
      autosaver(Library(folders.data), notices),
      library_editor(autosaver, notices),
      game(with_settings(launch, settings), workers, outputs, autosaver, notices),
      shows_hints(launch.greets) {
    if (page != nullptr) notices.hide_folder(folders.data.string());
    brush.radius = settings.brush_radius;
    backdrop = game.timeline().sandbox().scene().backdrop.value_or(settings.backdrop);
    ensure_valid_material();
    autosaver.library().migrate_autosaves();
    const std::vector<Library::Entry> worlds = autosaver.library().list(Library::Section::Worlds);
    if (const auto last = std::ranges::find_if(worlds, &Library::Entry::is_kept); last != worlds.end())
        offer = *last;
    if (!launch.complaint.empty())
        notices.show_logged_error(launch.complaint);
    else if (!launch.greets)
        introduce_scene();
}

void Session::introduce_scene() {
    const Scene& scene = game.timeline().sandbox().scene();
    scene.caveat.empty() ? notices.show_info(scene.description) : notices.show_error(scene.caveat);
}

bool Session::run_periodic_tasks(double seconds) {
    bool news = notices.age(seconds);
    news = storage.collect() || !storage.writes().empty() || news;
    // These show what other windows write.
    news = is_one_of(dialog, {Dialog::Open, Dialog::Stamps, Dialog::Mods}) || news;
    news = autosaver.update(seconds, game.timeline()) || news;
    if (autosaver.world().is_modified) offer.reset();
    if ((since_stored_ += seconds) >= seconds_between_settings) {
        since_stored_ = 0;
        settings.brush_radius = brush.radius;
        storage.store_settings(settings);
        game.store_materials();
    }
    try {
        if (!game.reload_materials()) return news;
        ensure_valid_material();
        notices.show_info("Materials reloaded.");
    } catch (const InputError& error) {
        notices.show_error(std::string(error.what()) + " The old materials stay.");
    }
    return true;
}

bool Session::close() {
    if (animation) toggle_animation();
    const bool is_kept = keep_all().empty();
    return storage.finish() && is_kept;
}

std::string Session::keep_all() {
    autosaver.wait();
    autosaver.keep(game.timeline());
    autosaver.retry_failed_writes();
    settings.brush_radius = brush.radius;
    storage.store_settings(settings);
    const std::string materials_failure = game.store_materials();
    autosaver.wait();
    return autosaver.failure().empty() ? materials_failure : autosaver.failure();
}

void Session::quit() {
    // A save that is still being written may fail, and the player has to see that.
    const bool are_saves_written = storage.finish();
    unkept_cause = keep_all();
    quitting = unkept_cause.empty() && are_saves_written;
    if (unkept_cause.empty()) return;
    // Or the world would move on from what the dialog is about to save.
    game.paused = true;
    dialog = Dialog::UnsavedWork;
}

void Session::rescue_to(const std::filesystem::path& folder) {
    keep_all();
    make_folder(folder, folder.string());
    autosaver.rescue_to(folder);
    for (const auto& [name, text] : game.sources().own_folder().unwritten())
        if (!text.empty()) replace_file(free_path(folder, as_file_name(name), ".toml"), text);
}

void Session::save(const std::filesystem::path& path, FileKind kind) {
    storage.save(path, kind, game.timeline());
    if (kind == FileKind::Save) autosaver.note_saved(path, game.timeline());
}

void Session::open(Opening opening, const std::filesystem::path& file) {
    toolbox.cancel_drag();
    try {
        game.open(std::move(opening), file);
    } catch (const InputError& error) {
        return notices.show_error(error.what());
    }
    dialog = Dialog::None;
    offer.reset();
    shows_hints = false;
    atom_log.close();
    selection = {};
    backdrop = game.timeline().sandbox().scene().backdrop.value_or(settings.backdrop);
    if (world().challenge.binds_player()) toolbox.chosen = ToolId::Paint;
    ensure_valid_material();
    camera.fit();
    introduce_scene();
}

void Session::reset() {
    try {
        game.reset();
    } catch (const InputError& error) {
        notices.show_error(error.what());
    }
}

void Session::open_file(const std::filesystem::path& path, std::optional<Matching> matching) {
    std::string complaint;
    try {
        return open_any_file(path, matching);
    } catch (const std::runtime_error& error) {
        complaint = error.what();
    } catch (const std::bad_alloc&) {
        complaint = path.string() + ": there is not enough memory to open this.";
    }
    // The player knows a kept world by its name, and not by the file of one of its versions.
    if (const Library::Entry entry = autosaver.library().entry_of(path);
        entry.is_kept() && complaint.starts_with(path.string()))
        complaint =
            entry.name + complaint.substr(path.string().size()) + " The library may have an earlier version.";
    notices.show_error(complaint);
}

void Session::open_any_file(const std::filesystem::path& path, std::optional<Matching> matching) {
    std::error_code ignored;
    if (std::filesystem::is_other(path, ignored)) throw InputError({path.string()}, "this is not a file.");
    const std::string head = read_start(path, signature_size);
    if (kind_of(head) == FileKind::Stamp) {
        clipboard.set_clip(decode_stamp(read_file(path, largest_binary_file), path.string()), game);
        // Or Ctrl+V would go back to a code that is still on the system's clipboard.
        clipboard.supersedes_system_clipboard = true;
        dialog = Dialog::None;
        start_pasting();
    } else if ((is_picture(head) || (is_named_as_picture(path) && !kind_of(head))) && !matching) {
        dialog_file = path;
        dialog = Dialog::Import;
    } else if (!kind_of(head) && path.extension() != ".toml" &&
               has_share_code(read_start(path, start_of_message))) {
        take_code(read_file(path, largest_binary_file), path.filename().string());
    } else if (is_material_file(path)) {
        // A browser has no way to read the file again, so it keeps a copy among the mods.
        page != nullptr ? game.sources().install(path) : game.sources().add(path);
        dialog = Dialog::None;
    } else {
        open(read_opening(path, game.player_materials(), matching.value_or(Matching::NearestMaterial)), path);
    }
}

void Session::paste(const std::string& text) {
    has_share_code(text) ? take_code(text, "the clipboard") : start_pasting();
}

void Session::take_code(const std::string& text, const std::string& name) {
    try {
        std::variant<Save, Clip> shared = read_share_code(text, name);
        if (auto* save = std::get_if<Save>(&shared)) return open(std::move(*save));
        clipboard.set_clip(std::get<Clip>(std::move(shared)), game);
        dialog = Dialog::None;
        start_pasting();
    } catch (const InputError& error) {
        notices.show_error(error.what());
    }
}

void Session::toggle_animation() {
    if (!animation) {
        animation.emplace();
        return notices.show_info("Recording a GIF of the view. F9 ends it.");
    }
    if (animation->frames() > 0)
        storage.save_animation(std::move(*animation));
    else
        notices.show_info("No time passed, so there is no GIF.");
    animation.reset();
}

}  // namespace scree
