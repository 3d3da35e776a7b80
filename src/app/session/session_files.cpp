// What a session opens, and what it keeps.
#include "app/session/session.hpp"
#include "scree/files/materials/material_file.hpp"
#include "scree/files/saves/share_code.hpp"

namespace scree {

namespace {

constexpr double seconds_between_autosaves = 60;
/// The bytes of a file within which a code must begin.
constexpr std::size_t start_of_message = 4096;

Launch with_settings(Launch launch, const Settings& settings) {
    launch.schedule = launch.schedule.value_or(settings.schedule);
    return launch;
}

}  // namespace

Session::Session(const Launch& launch, const Folders& folders, Workers& workers, Outputs& outputs)
    : page(launch.page),
      storage(folders, notices),
      settings(storage.load_settings()),
      game(with_settings(launch, settings), workers, outputs, notices),
      shows_hints(launch.greets) {
    storage.page = page;
    brush.radius = settings.brush_radius;
    backdrop = game.timeline().sandbox().scene().backdrop.value_or(settings.backdrop);
    mend_brush();
    offers_autosave = storage.autosaves().offer().has_value();
    if (!launch.complaint.empty())
        notices.show_complaint(launch.complaint);
    else if (!launch.greets)
        introduce_scene();
}

void Session::introduce_scene() {
    const Scene& scene = game.timeline().sandbox().scene();
    scene.caveat.empty() ? notices.tell(scene.description) : notices.complain(scene.caveat);
}

void Session::keep_work() {
    since_autosave_ = 0;
    if (game.is_edited()) storage.autosave(game.timeline());
}

bool Session::do_chores(double seconds) {
    bool news = notices.age(seconds);
    news = storage.collect() || !storage.writes().empty() || news;
    offers_autosave = offers_autosave && !game.is_edited();
    since_autosave_ += seconds;
    if (since_autosave_ >= seconds_between_autosaves && storage.writes().empty()) {
        keep_work();
        storage.store_settings(settings);
    }
    try {
        if (!game.reload_materials()) return news;
        mend_brush();
        notices.tell("Materials reloaded.");
    } catch (const InputError& error) {
        notices.complain(std::string(error.what()) + " The old materials stay.");
    }
    return true;
}

bool Session::close() {
    if (animation) toggle_animation();
    return keep_all();
}

bool Session::keep_all() {
    keep_work();
    settings.brush_radius = brush.radius;
    storage.store_settings(settings);
    return storage.finish();
}

void Session::open(Opening opening) {
    keep_work();
    toolbox.drop();
    try {
        game.open(std::move(opening));
    } catch (const InputError& error) {
        return notices.complain(error.what());
    }
    dialog = Dialog::None;
    offers_autosave = shows_hints = false;
    atom_log.close();
    selection = {};
    backdrop = game.timeline().sandbox().scene().backdrop.value_or(settings.backdrop);
    if (world().challenge.binds_player()) toolbox.chosen = ToolId::Paint;
    mend_brush();
    camera.fit();
    introduce_scene();
}

void Session::reset() {
    keep_work();
    try {
        game.reset();
    } catch (const InputError& error) {
        notices.complain(error.what());
    }
}

void Session::open_file(const std::filesystem::path& path, std::optional<Matching> matching) {
    try {
        std::error_code ignored;
        if (std::filesystem::is_other(path, ignored)) throw InputError({path.string()}, "this is not a file.");
        const std::string head = read_start(path, signature_size);
        if (kind_of(head) == FileKind::Stamp) {
            clipboard.clip =
                std::make_shared<const Clip>(decode_stamp(read_file(path, largest_binary_file), path.string()));
            dialog = Dialog::None;
            start_pasting();
        } else if ((is_picture(head) || (is_named_as_picture(path) && !kind_of(head))) && !matching) {
            picture = path;
            dialog = Dialog::Import;
        } else if (has_share_code(read_start(path, start_of_message)) ||
                   (page != nullptr && path.extension() == ".txt")) {
            take_code(read_file(path, largest_binary_file), path.filename().string());
        } else if (is_material_file(path)) {
            game.sources().add(path);
            dialog = Dialog::None;
        } else {
            open(read_opening(path, game.own_materials(), matching.value_or(Matching::NearestMaterial)));
        }
    } catch (const InputError& error) {
        notices.complain(error.what());
    } catch (const std::bad_alloc&) {
        notices.complain(path.string() + ": there is not enough memory to open this.");
    }
}

void Session::paste(const std::string& text) {
    if (has_share_code(text) && std::exchange(clipboard.last_code, text) != text)
        take_code(text, "the clipboard");
    else
        start_pasting();
}

void Session::take_code(const std::string& text, const std::string& name) {
    try {
        std::variant<Save, Clip> shared = read_share_code(text, name);
        if (auto* save = std::get_if<Save>(&shared)) return open(std::move(*save));
        clipboard.clip = std::make_shared<const Clip>(std::get<Clip>(std::move(shared)));
        dialog = Dialog::None;
        start_pasting();
    } catch (const InputError& error) {
        notices.complain(error.what());
    }
}

void Session::toggle_animation() {
    if (!animation) {
        animation.emplace();
        return notices.tell("Recording a GIF of the view. F9 ends it.");
    }
    if (animation->frames() > 0)
        storage.save_animation(std::move(*animation));
    else
        notices.tell("No time passed, so there is no GIF.");
    animation.reset();
}

}  // namespace scree
