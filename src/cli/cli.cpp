#include "scree/cli/cli.hpp"

#include <iostream>

#include "cli/bench.hpp"
#include "cli/options.hpp"
#include "cli/run.hpp"
#include "scree/app/app.hpp"
#include "scree/files/materials/material_file.hpp"
#include "scree/files/outputs/exports.hpp"
#include "scree/files/scenes/scene_file.hpp"

namespace scree {
namespace {

enum ExitStatus : std::uint8_t { success = 0, failure = 1, bad_input = 2 };

void print(const std::string& text) {
    OutputFile output("-");
    output.write(text);
    output.flush();
}

Opening choose_opening(const Options& options, const MaterialTable& materials) {
    Opening opening;
    if (options.world_size)
        opening = Scene{.size = *options.world_size};
    else if (options.file.empty() && options.subcommand == Subcommand::Play)
        opening = builtin_scene("welcome", materials);
    else
        opening = read_opening(options.file, materials, options.matching);
    apply(options.overrides, opening);
    return opening;
}

void carry_out(const Options& options) {
    if (options.subcommand == Subcommand::PrintText) return print(options.text);
    const auto materials = std::make_shared<const MaterialTable>(read_materials(options.material_files));
    if (options.subcommand == Subcommand::ListMaterials)
        return print(options.json ? materials_as_json(*materials) : materials_as_text(*materials));

    if (options.subcommand == Subcommand::Bench) return print(run_benchmarks(options, materials));

    Opening opening = choose_opening(options, *materials);
    if (options.subcommand == Subcommand::Run) return run_headless(options, opening, materials);
    Workers workers(options.threads);
    Outputs outputs(options.outputs);
    play({.opening = std::move(opening),
          .materials = materials,
          .material_files = options.material_files,
          .schedule = options.overrides.schedule,
          .window_size = options.window_size,
          .paused = options.paused,
          .greets = options.file.empty() && !options.world_size},
         workers, outputs);
}

}  // namespace

int run_program(const std::vector<std::string>& arguments) {
    try {
        carry_out(parse_options(arguments));
        return success;
    } catch (const InputError& error) {
        std::cerr << "scree: " << error.what() << '\n';
        return bad_input;
    } catch (const std::bad_alloc&) {
        std::cerr << "scree: out of memory. Try a smaller world.\n";
    } catch (const std::exception& error) {
        std::cerr << "scree: " << error.what() << '\n';
    }
    return failure;
}

}  // namespace scree
