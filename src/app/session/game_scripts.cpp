// How the open world's scripts are changed, and how they follow the Lua files that its scene names.
#include "app/session/game.hpp"
#include "scree/files/script_file.hpp"

namespace scree {
namespace {

std::filesystem::file_time_type time_of(const std::string& file) {
    std::error_code missing;  // A missing file is reported when it is read, and not here.
    return std::filesystem::last_write_time(file, missing);
}

}  // namespace

void Game::set_scene_script(const Script& code, bool makes_draft) {
    Challenge challenge = world().challenge;
    challenge.script.code = code;
    challenge.is_draft = challenge.is_draft || makes_draft;
    resume_after_error();
    act(std::move(challenge));
}

void Game::resume_after_error() {
    notices_.dismiss(script_error_);
    if (std::exchange(is_paused_by_error_, false)) paused = false;
}

void Game::watch_script_files() {
    script_files_.clear();
    watched_world_ = timeline().world_number();
    const auto* scene = std::get_if<Scene>(&opened_);
    if (scene == nullptr) return;
    const auto watch = [&](const std::string& material, const Script& script) {
        if (!script.file().empty()) script_files_.push_back({material, script.file(), time_of(script.file())});
    };
    watch("", scene->challenge.script.code);
    if (scene->materials)
        for (const Material& material : scene->materials->materials()) watch(material.name, material.script);
}

bool Game::reload_script_files() {
    bool has_changed = false;
    for (ScriptFile& file : script_files_) {
        const std::filesystem::file_time_type time = time_of(file.path);
        if (time == file.time || timeline().world_number() != watched_world_) continue;
        file.time = time;
        const Script script = read_script_file(file.path);
        if (const auto error =
                file.material.empty() ? scene_script_error(script) : material_script_error(script))
            throw InputError(place_of(*error, script), describe(*error, file.material));
        reload_script(file.material, script);
        has_changed = true;
    }
    return has_changed;
}

/// The scene that was opened gets the new script too, so that a reset keeps it.
void Game::reload_script(const std::string& material, const Script& script) {
    Scene& scene = std::get<Scene>(opened_);
    if (material.empty()) {
        scene.challenge.script.code = script;
        return set_scene_script(script, false);
    }
    const auto with_script = [&](MaterialLibrary library) {
        if (Material* found = library.find(material)) found->script = script;
        return library;
    };
    scene.materials = std::make_shared<const Catalogue>(with_script(scene.materials->library()));
    set_world_materials(with_script(world().materials->catalogue()->library()));
}

}  // namespace scree
