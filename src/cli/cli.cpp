#include "scree/cli/cli.hpp"

#include "cli/bench.hpp"
#include "cli/options.hpp"
#include "cli/rooms.hpp"
#include "cli/run.hpp"
#include "scree/app/app.hpp"
#include "scree/base/error.hpp"
#include "scree/files/materials/material_search.hpp"
#include "scree/files/outputs/exports.hpp"
#include "scree/files/scenes/scene_file.hpp"
#include "scree/files/settings.hpp"
#include "scree/net/room.hpp"
#include "scree/platform/system.hpp"

namespace scree {
namespace {

enum ExitStatus : std::uint8_t { success = 0, failure = 1, bad_input = 2 };

void print(const std::string& text) {
    replace_file("-", text);
}

Opening choose_opening(const Options& options, const SharedCatalogue& materials) {
    Opening opening;
    if (options.world_size)
        opening = Scene{.size = *options.world_size};
    else if (options.file.empty() &&
             (options.subcommand == Subcommand::Serve || !options.room.invitation.empty()))
        opening = Scene{};
    else if (options.file.empty() && options.subcommand == Subcommand::Play)
        opening = builtin_scene("welcome", *materials);
    else
        opening = read_opening(options.file, materials, options.matching);
    apply(options.overrides, opening);
    std::vector<std::filesystem::path> inputs = options.material_files;
    inputs.emplace_back(options.file);
    if (const auto* scene = std::get_if<Scene>(&opening)) append(inputs, scene->sources);
    refuse_overwrites(options.outputs, inputs, std::holds_alternative<Save>(opening) ? options.file : "");
    return opening;
}

void carry_out(const Options& options) {
    if (options.subcommand == Subcommand::PrintText) return print(options.text);
    if (options.subcommand == Subcommand::Join) return join_headless(options);
    if (!options.room.invitation.empty()) net::Invitation::parse(options.room.invitation);
    // Only the window loads the player's mods, so that a headless run gives the same result for everybody.
    MaterialSources sources(options.material_files,
                            options.subcommand == Subcommand::Play ? Folders::of_player().data : "");
    const SharedCatalogue materials = sources.read();
    if (options.subcommand == Subcommand::ListMaterials) {
        const std::vector<const Material*> found = search_materials(options.search.value_or(""), *materials);
        return print(options.json ? materials_as_json(found) : materials_as_text(found, !options.search));
    }

    if (options.subcommand == Subcommand::Bench) return print(run_benchmarks(options, materials));

    Opening opening = choose_opening(options, materials);
    if (options.subcommand == Subcommand::Run) return run_headless(options, opening, materials);
    if (options.subcommand == Subcommand::Serve) return serve(options, opening, materials);
    Workers workers(options.threads);
    Outputs outputs(options.outputs);
    play({.opening = std::move(opening),
          .file = options.file,
          .materials = materials,
          .sources = sources,
          .schedule = options.overrides.schedule,
          .gpu = options.gpu,
          .window_size = options.window_size,
          .paused = options.paused,
          .greets = options.file.empty() && !options.world_size && options.room.invitation.empty(),
          .invitation = options.room.invitation,
          .name = options.room.name},
         workers, outputs);
}

/// Shows an error in the window, if there is no terminal to print it in, as when the program is started from a
/// launcher.
void show_refusal(const InputError& error, const Options& options) {
    if (options.subcommand != Subcommand::Play || platform::has_terminal()) return;
    MaterialSources sources({}, Folders::of_player().data);
    const SharedCatalogue materials = sources.read();
    Workers workers(options.threads);
    Outputs none({});
    try {
        play({.opening = builtin_scene("welcome", *materials),
              .materials = materials,
              .sources = sources,
              .window_size = options.window_size,
              .complaint = error.what()},
             workers, none);
    } catch (const NoDisplay&) {
        return;
    }
}

int carry_out_or_refuse(const std::vector<std::string>& arguments) {
    std::optional<Options> options;
    try {
        carry_out(options.emplace(parse_options(arguments)));
        return success;
    } catch (const InputError& error) {
        print_message(error.what());
        if (options) show_refusal(error, *options);
        return bad_input;
    }
}

}  // namespace

int run_program(const std::vector<std::string>& arguments) {
    try {
        return carry_out_or_refuse(arguments);
    } catch (const std::bad_alloc&) {
        print_message("out of memory. Try a smaller world.");
    } catch (const std::exception& error) {
        print_message(error.what());
    }
    return failure;
}

}  // namespace scree
