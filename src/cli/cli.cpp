#include "scree/cli/cli.hpp"

#include <iostream>

#include "cli/bench.hpp"
#include "cli/options.hpp"
#include "scree/app/app.hpp"
#include "scree/files/exports.hpp"
#include "scree/files/material_file.hpp"
#include "scree/files/scene_file.hpp"

namespace scree {
namespace {

enum ExitStatus : std::uint8_t { success = 0, failure = 1, bad_input = 2 };

void print(const std::string& text) {
    OutputFile output("-");
    output.write(text);
    output.flush();
}

Scene choose_scene(const Options& options, const MaterialTable& materials) {
    Scene scene;
    if (options.world_size)
        scene.size = *options.world_size;
    else if (options.file.empty() && options.action == Action::Play)
        scene = builtin_scene("welcome", materials);
    else
        scene = read_scene(options.file, materials);
    scene.seed = options.seed.value_or(scene.seed);
    return scene;
}

void carry_out(const Options& options) {
    if (options.action == Action::PrintText) return print(options.text);
    const auto materials = std::make_shared<const MaterialTable>(read_materials(options.material_files));
    if (options.action == Action::ListMaterials)
        return print(options.json ? materials_as_json(*materials) : materials_as_text(*materials));

    if (options.action == Action::Bench)
        return print(run_benchmarks(materials, options.threads, options.json, options.benchmarks));

    Scene scene = choose_scene(options, *materials);
    Workers workers(options.threads);
    Outputs outputs(options.outputs);
    if (options.action == Action::Play) {
        return play({std::move(scene), materials, options.material_files, options.window_size, options.paused},
                    workers, outputs);
    }
    Sandbox sandbox(std::move(scene), materials, workers);
    for (std::int64_t done = 0; done < options.ticks; ++done) {
        sandbox.tick();
        outputs.observe(sandbox);
    }
    outputs.finish(sandbox);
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
