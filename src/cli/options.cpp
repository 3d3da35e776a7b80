#include "cli/options.hpp"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <charconv>

namespace scree {
namespace {

template <class Number>
std::optional<Number> number_within(const std::string& text, Number low, Number high) {
    Number number{};
    const char* end = text.data() + text.size();
    const auto [stopped_at, error] = std::from_chars(text.data(), end, number);
    if (error != std::errc() || stopped_at != end || number < low || number > high) return std::nullopt;
    return number;
}

/// CLI11 would read "010" as octal, and "-1" as a huge unsigned number.
template <class Number, class Target>
CLI::Option* add_number(CLI::App& app, const std::string& name, Target& target, Number low, Number high,
                        const std::string& help) {
    const auto store = [=, &target](const std::string& text) {
        const std::optional<Number> number = number_within(text, low, high);
        if (!number)
            throw InputError({name}, fmt::format("'{}' is not a whole number from {} to {}.", text, low, high));
        target = Target(number.value());
    };
    return app.add_option_function<std::string>(name, store, help)->type_name("N");
}

CLI::Option* add_size(CLI::App& app, const std::string& name, std::optional<Point>& target, int low, int high,
                      const std::string& help) {
    const auto store = [=, &target](const std::string& text) {
        const std::size_t cross = text.find_first_of("xX");
        const auto width = number_within(text.substr(0, cross), low, high);
        const auto height = number_within(cross == std::string::npos ? "" : text.substr(cross + 1), low, high);
        if (!width || !height)
            throw InputError(
                {name},
                fmt::format("'{}' is not a size such as 640x360, with sides from {} to {}.", text, low, high));
        target = Point{*width, *height};
    };
    return app.add_option_function<std::string>(name, store, help)->type_name("WxH");
}

void add_material_files(CLI::App& app, Options& options) {
    const auto store = [&](const std::vector<std::string>& files) {
        options.material_files.insert(options.material_files.end(), files.begin(), files.end());
    };
    app.add_option_function<std::vector<std::string>>("--materials", store,
                                                      "Add or override materials; may be repeated")
        ->type_name("FILE")
        ->allow_extra_args(false);
}

void add_world_options(CLI::App& app, Options& options) {
    const auto add_output = [&](const std::string& name, std::string& path, const std::string& help) {
        return app.add_option(name, path, help)->type_name("FILE");
    };
    add_material_files(app, options);
    add_number(app, "--threads", options.threads, 1, Workers::most_threads,
               "Worker threads; all cores by default");
    add_number<std::uint64_t>(app, "--seed", options.seed, 0, UINT64_MAX, "Override the scene's seed");
    OutputPaths& outputs = options.outputs;
    CLI::Option* report = add_output("--report", outputs.report, "Write JSON Lines; - is standard output");
    add_number<std::int64_t>(app, "--every", outputs.report_every, 1, INT64_MAX, "Report every N ticks too")
        ->needs(report);
    add_output("--cells", outputs.cells, "Write each cell's material as CSV");
    add_output("--temperatures", outputs.temperatures, "Write each cell's temperature as CSV");
    add_output("--png", outputs.png, "Write a picture, a pixel for each cell");
}

}  // namespace

Options parse_options(std::vector<std::string> arguments) {
    Options options;
    CLI::App app("Scree, a falling-sand sandbox. Without a command, it opens the window.", "scree");
    app.set_version_flag("--version", "scree " SCREE_VERSION);
    app.require_subcommand(0, 1);
    CLI::Option* file = app.add_option("FILE", options.file, "A scene to open");
    add_world_options(app, options);
    const std::array window_only{
        add_size(app, "--size", options.world_size, Grid::smallest_side, Grid::largest_side,
                 "Start with an empty world")
            ->excludes(file),
        add_size(app, "--window", options.window_size, 200, 16384, "The window's size"),
        app.add_flag("--paused", options.paused, "Start paused")};

    CLI::App& run = *app.add_subcommand("run", "Simulate without a window");
    run.add_option("FILE", options.file, "The scene to run")->required();
    add_number<std::int64_t>(run, "--ticks", options.ticks, 0, INT64_MAX,
                             "How many ticks to run; 0 by default");
    add_world_options(run, options);

    CLI::App& materials = *app.add_subcommand("materials", "List the materials");
    materials.add_flag("--json", options.json, "As JSON");
    add_material_files(materials, options);

    CLI::App& bench = *app.add_subcommand("bench", "Time the benchmark scenes");
    bench.add_option("SCENE", options.benchmarks, "The scenes to time; all by default");
    bench.add_flag("--json", options.json, "As JSON");
    add_number(bench, "--threads", options.threads, 1, Workers::most_threads,
               "Threads to compare with one; all cores by default");

    for (CLI::App* command : {&run, &materials, &bench})
        for (CLI::Option* option : window_only) command->excludes(option);
    try {
        std::ranges::reverse(arguments);
        app.parse(arguments);
    } catch (const CLI::CallForHelp&) {
        return {.action = Action::PrintText, .text = app.help()};
    } catch (const CLI::CallForVersion& version) {
        return {.action = Action::PrintText, .text = std::string(version.what()) + "\n"};
    } catch (const CLI::ParseError& error) {
        throw InputError({"wrong call"}, fmt::format("{}. 'scree --help' lists the options.", error.what()));
    }
    if (run.parsed()) options.action = Action::Run;
    if (bench.parsed()) options.action = Action::Bench;
    if (materials.parsed()) options.action = Action::ListMaterials;
    return options;
}

}  // namespace scree
