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

std::optional<Point> pair_within(const std::string& text, const char* separators, int low, int high) {
    const std::size_t between = text.find_first_of(separators);
    const auto first = number_within(text.substr(0, between), low, high);
    const auto second = number_within(between == std::string::npos ? "" : text.substr(between + 1), low, high);
    return first && second ? std::optional(Point{*first, *second}) : std::nullopt;
}

/// Adds an option that takes a decimal integer within a range. CLI11's own parser would read "010" as octal,
/// and "-1" as a huge unsigned number.
template <class Number, class Target>
CLI::Option* add_number(CLI::App& app, const std::string& name, Target& target, Number low, Number high,
                        const std::string& help) {
    const auto store = [=, &target](const std::string& text) {
        const std::optional<Number> number = number_within(text, low, high);
        if (!number)
            throw InputError({name}, fmt::format("'{}' is not a whole number from {} to {}.", text, low, high));
        const Number value = *number;
        target = value;
    };
    return app.add_option_function<std::string>(name, store, help)->type_name("N");
}

CLI::Option* add_size(CLI::App& app, const std::string& name, std::optional<Point>& target, int low, int high,
                      const std::string& help) {
    const auto store = [=, &target](const std::string& text) {
        target = pair_within(text, "xX", low, high);
        if (!target)
            throw InputError(
                {name},
                fmt::format("'{}' is not a size such as 640x360, with sides from {} to {}.", text, low, high));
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

/// The options --engine and --schedule as they were typed. They are interpreted together, since which schedules
/// are valid depends on the engine.
struct EngineChoice {
    std::string engine = "cpu";
    std::string schedule;

    void add_to(CLI::App& app) {
        app.add_option("--engine", engine, "What simulates the cells")->type_name("cpu|gpu");
        app.add_option("--schedule", schedule, "How the work is shared; atomic is for the gpu")
            ->type_name("checkerboard|margolus|atomic");
    }

    void settle(Options& options) const {
        if (engine != "cpu" && engine != "gpu")
            throw InputError({"--engine"}, fmt::format("'{}' is neither cpu nor gpu.", engine));
        if (engine == "gpu") options.gpu = schedule == "atomic" ? gpu::Schedule::Atomic : gpu::Schedule::Pull;
        if (schedule.empty() || options.gpu == gpu::Schedule::Atomic) return;
        const auto index =
            static_cast<std::size_t>(std::ranges::find(schedule_names, schedule) - schedule_names.begin());
        if (options.gpu || index == schedule_names.size())
            throw InputError(
                {"--schedule"},
                fmt::format("'{}' does not suit the {} engine. The cpu has checkerboard and margolus, "
                            "and '--engine gpu' has atomic.",
                            schedule, engine));
        options.overrides.schedule = static_cast<Schedule>(index);
    }
};

void add_look(CLI::App& app, Options& options) {
    const auto store = [&](const std::string& text) {
        const auto index = std::ranges::find(backdrop_names, text) - backdrop_names.begin();
        if (index == std::ssize(backdrop_names))
            throw InputError({"--look"}, fmt::format("'{}' is not day, dusk or night.", text));
        options.look = static_cast<Backdrop>(index);
    };
    app.add_option_function<std::string>("--look", store, "Draw --png and --gif as the window would")
        ->type_name("day|dusk|night");
}

void add_trace(CLI::App& app, Options& options) {
    const auto store = [&](const std::string& text) {
        options.trace = pair_within(text, ",", 0, Grid::largest_side);
        if (!options.trace)
            throw InputError({"--trace"}, fmt::format("'{}' is not a cell such as 30,0.", text));
    };
    app.add_option_function<std::string>("--trace", store, "Print what the atom that starts there does")
        ->type_name("X,Y");
}

void add_opening_options(CLI::App& app, Options& options) {
    add_material_files(app, options);
    add_number<std::uint64_t>(app, "--seed", options.overrides.seed, 0, UINT64_MAX,
                              "Override the scene's seed");
    app.add_flag_callback(
        "--as-sand", [&] { options.matching = Matching::ColoredSand; },
        "Open a picture as sand that keeps its colors");
}

void add_run_options(CLI::App& app, Options& options) {
    const auto add_output = [&](const std::string& name, std::string& path, const std::string& help) {
        return app.add_option(name, path, help)->type_name("FILE");
    };
    add_number(app, "--threads", options.threads, 1, Workers::most_threads,
               "Worker threads; all cores by default");
    OutputPaths& outputs = options.outputs;
    CLI::Option* report = add_output("--report", outputs.report, "Write JSON Lines; - is standard output");
    add_number<std::int64_t>(app, "--every", outputs.report_every, 1, INT64_MAX, "Report every N ticks too")
        ->needs(report);
    add_output("--cells", outputs.cells, "Write each cell's material as CSV");
    add_output("--temperatures", outputs.temperatures, "Write each cell's temperature as CSV");
    add_output("--pressures", outputs.pressures, "Write each cell's pressure as CSV, in kPa");
    add_output("--stresses", outputs.stresses, "Write each solid cell's tensile stress as CSV, in kPa");
    add_output("--save", outputs.save, "Save the world");
    add_output("--gif", outputs.gif, "Write an animation of the run");
    add_output("--png", outputs.png, "Write a picture, a pixel for each cell");
}

void add_world_options(CLI::App& app, Options& options) {
    add_opening_options(app, options);
    add_run_options(app, options);
}

CLI::App& add_serve(CLI::App& app, Options& options) {
    CLI::App& serve = *app.add_subcommand("serve", "Host a room without a window");
    RoomOptions& room = options.room;
    serve.add_option("FILE", options.file, "A scene, a save or a picture; an empty world by default");
    serve.add_option("--bind", room.address, "The address to listen on; 127.0.0.1 by default")
        ->type_name("ADDRESS");
    add_number<std::uint16_t>(serve, "--port", room.port, 0, UINT16_MAX,
                              "7474 by default; 0 picks a free port");
    add_number<std::size_t>(serve, "--wait-for", room.guests_to_wait_for, 0, most_people - 1,
                            "Stay paused until N guests have joined");
    add_number<std::int64_t>(serve, "--ticks", options.ticks, 0, INT64_MAX, "Close the room after N ticks");
    serve.add_option("--site", room.site, "The web build to give to browsers")->type_name("FOLDER");
    add_world_options(serve, options);
    return serve;
}

CLI::App& add_join(CLI::App& app, Options& options) {
    CLI::App& join = *app.add_subcommand("join", "Join a room; with --play or --report, without a window");
    join.add_option("URL", options.room.invitation, "The invitation")->required();
    join.add_option("--name", options.room.name, "The name that the others see")->type_name("NAME");
    join.add_option("--play", options.room.strokes, "Send a scene's draws as strokes")->type_name("SCENE");
    add_size(join, "--window", options.window_size, 200, 16384, "The window's size");
    add_run_options(join, options);
    return join;
}

}  // namespace

Options parse_options(std::vector<std::string> arguments) {
    Options options;
    CLI::App app("Scree, a falling-sand sandbox. Without a command, it opens the window.", "scree");
    // Otherwise CLI11 on Windows would take a path that starts with a slash for an option.
    app.allow_windows_style_options(false);
    app.set_version_flag("--version", "scree " SCREE_VERSION);
    app.require_subcommand(0, 1);
    CLI::Option* file = app.add_option("FILE", options.file, "A scene, a save, a recording or a picture");
    add_world_options(app, options);
    const std::array window_only{
        add_size(app, "--size", options.world_size, Grid::smallest_side, Grid::largest_side,
                 "Start with an empty world")
            ->excludes(file),
        add_size(app, "--window", options.window_size, 200, 16384, "The window's size"),
        app.add_option("--record", options.outputs.recording, "Write a recording of the play")
            ->type_name("FILE"),
        app.add_flag("--paused", options.paused, "Start paused")};

    CLI::App& run = *app.add_subcommand("run", "Simulate without a window");
    run.add_option("FILE", options.file, "A scene, a save, a recording or a picture")->required();
    add_number<std::int64_t>(run, "--ticks", options.ticks, 0, INT64_MAX,
                             "How many ticks to run; by default 0, or all of a recording");
    add_trace(run, options);
    add_look(run, options);
    run.add_option("--wav", options.outputs.wav, "Write the sound of the run")->type_name("FILE");
    add_world_options(run, options);

    CLI::App& materials = *app.add_subcommand("materials", "List the materials");
    materials.add_flag("--json", options.json, "As JSON");
    materials
        .add_option_function<std::string>(
            "--search", [&](const std::string& words) { options.search = words; },
            "List only what these words find, the best first")
        ->type_name("WORDS");
    add_material_files(materials, options);

    CLI::App& bench = *app.add_subcommand("bench", "Time the benchmark scenes");
    bench.add_option("SCENE", options.benchmarks, "The scenes to time; all by default");
    bench.add_flag("--json", options.json, "As JSON");
    add_number(bench, "--threads", options.threads, 1, Workers::most_threads,
               "Threads to compare with one; all cores by default");
    add_number(bench, "--tries", options.tries, 1, 100'000,
               "Screens to try in the search 'screens'; 60 by default");
    add_number<std::uint64_t>(bench, "--seed", options.overrides.seed, 0, UINT64_MAX,
                              "The seed of that search");

    CLI::App& serve = add_serve(app, options);
    CLI::App& join = add_join(app, options);

    EngineChoice choice;
    for (CLI::App* command : {&app, &run, &bench}) choice.add_to(*command);
    for (CLI::App* command : {&run, &materials, &bench, &serve, &join})
        for (CLI::Option* option : window_only) command->excludes(option);
    try {
        std::ranges::reverse(arguments);
        app.parse(arguments);
    } catch (const CLI::CallForHelp&) {
        return {.subcommand = Subcommand::PrintText, .text = app.help()};
    } catch (const CLI::CallForVersion& version) {
        return {.subcommand = Subcommand::PrintText, .text = std::string(version.what()) + "\n"};
    } catch (const CLI::ParseError& error) {
        throw InputError({"wrong call"}, fmt::format("{}. 'scree --help' lists the options.", error.what()));
    }
    choice.settle(options);
    if (options.gpu && options.trace) throw InputError({"--trace"}, "only the cpu engine can trace an atom.");
    if (run.parsed()) options.subcommand = Subcommand::Run;
    if (serve.parsed()) options.subcommand = Subcommand::Serve;
    // A guest with a window is the game as ever, with an invitation.
    if (join.parsed() && (!options.room.strokes.empty() || !options.outputs.report.empty()))
        options.subcommand = Subcommand::Join;
    if (options.gpu && (serve.parsed() || join.parsed()))
        throw InputError({"--engine"}, "a room runs on the cpu engine alone.");
    if (bench.parsed()) options.subcommand = Subcommand::Bench;
    if (materials.parsed()) options.subcommand = Subcommand::ListMaterials;
    return options;
}

}  // namespace scree
