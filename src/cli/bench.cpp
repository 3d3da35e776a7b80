#include "cli/bench.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <numeric>

#include "cli/bench_drawing.hpp"
#include "cli/bench_scenes.hpp"
#include "cli/run.hpp"
#include "cli/screen_search.hpp"
#include "scree/base/error.hpp"
#include "scree/game/hash.hpp"
#include "scree/platform/system.hpp"
#include "scree/render/offscreen.hpp"
#include "scree/world/census.hpp"

namespace scree {

namespace {

using Json = nlohmann::ordered_json;
using Materials = SharedCatalogue;

constexpr std::string_view history_name = "history";
constexpr std::string_view drawing_name = "drawing";
constexpr std::string_view screens_name = "screens";

template <class Work>
double milliseconds_of(Work work) {
    Timings timings;
    timings.measure(Phase::Commands, work);
    return timings.total();
}

Json measure(const Benchmark& benchmark, const Materials& materials, int threads,
             std::optional<gpu::Schedule> gpu = {}) {
    Workers workers(threads);
    std::optional<gpu::Engine> engine;
    Sandbox sandbox(benchmark.scene, materials, workers);
    if (gpu) {
        sandbox.hand_to(&engine.emplace(*gpu));
        require_working(engine);
        // One tick is run untimed, since a driver may compile shaders when they are first used.
        sandbox.tick();
    }
    for (int tick = 0; tick < benchmark.untimed_ticks; ++tick) sandbox.tick();
    const auto counts = count_atoms(sandbox.world());
    const Timings start = sandbox.timings();
    const double shared_before = workers.milliseconds_shared();
    double worst = 0;
    Timings worst_phases;
    for (int tick = 0; tick < benchmark.ticks; ++tick) {
        const Timings before = sandbox.timings();
        worst = std::max(worst, milliseconds_of([&] { sandbox.tick(); }));
        for (std::size_t phase = 0; phase < phase_names.size(); ++phase)
            worst_phases.milliseconds[phase] =
                std::max(worst_phases.milliseconds[phase],
                         sandbox.timings().milliseconds[phase] - before.milliseconds[phase]);
    }

    sandbox.hand_to(nullptr);
    require_working(engine);

    Json phases;
    for (std::size_t phase = 0; phase < phase_names.size(); ++phase)
        phases[std::string(phase_names[phase])] =
            (sandbox.timings().milliseconds[phase] - start.milliseconds[phase]) / benchmark.ticks;
    Json worst_by_phase;
    for (std::size_t phase = 0; phase < phase_names.size(); ++phase)
        worst_by_phase[std::string(phase_names[phase])] = worst_phases.milliseconds[phase];
    const double total = sandbox.timings().total() - start.total();
    return {{"name", benchmark.name},
            {"engine", !gpu                         ? "cpu"
                       : gpu == gpu::Schedule::Pull ? "gpu"
                                                    : "gpu atomic"},
            {"threads", workers.threads()},
            {"mean_ms", total / benchmark.ticks},
            {"worst_ms", worst},
            {"atoms_per_second",
             std::accumulate(counts.begin(), counts.end(), 0.0) * benchmark.ticks * 1000 / total},
            {"serial_share", 1 - (workers.milliseconds_shared() - shared_before) / total},
            {"peak_mb", platform::peak_megabytes()},
            {"phase_ms", phases},
            {"worst_phase_ms", worst_by_phase},
            {"awake_bodies", std::ranges::count_if(sandbox.world().bodies, &Body::awake)},
            {"hash", fmt::format("{:016x}", hash_of(sandbox))}};
}

/// Measures the cost of history over ten minutes of simulated play. Every two seconds, it pours a random
/// material at a random place for half a second.
Json measure_history(const Materials& materials, int threads) {
    constexpr int ticks = 10 * 60 * 60;
    constexpr std::array poured{"sand", "water", "oil", "wood", "fire", "empty", "water", "empty"};
    Workers workers(threads);
    Timeline timeline(workers, {});
    timeline.open({.size = {1024, 576}}, materials);
    Random random(1);
    Draw pour;
    double total = 0;
    for (int tick = 0; tick < ticks; ++tick) {
        if (tick % 120 == 0) {
            const std::string material = poured[random.pick(poured.size())];
            pour = {.patches = {{material, Circle{{random.pick(1024), 100 + random.pick(476)},
                                                  material == "empty" ? 40 : 8}}},
                    .fill = 0.25};
            timeline.mark();
        }
        if (tick % 120 < 30) timeline.perform(pour);
        total += milliseconds_of([&] { timeline.tick(); });
    }
    const double simulated = timeline.sandbox().timings().total();
    Json result{{"name", history_name},
                {"threads", workers.threads()},
                {"mean_ms", simulated / ticks},
                {"keyframe_share", total / simulated - 1},
                {"held_mb", static_cast<double>(timeline.bytes_held()) / (1 << 20)},
                {"first_tick", timeline.first_tick()}};
    std::vector<double> jumps;
    // Each jump goes to the tick just before a keyframe, which needs the longest replay.
    for (int tick = ticks - 1; tick > 0; tick -= 23 * ticks_between_keyframes)
        jumps.push_back(milliseconds_of([&] { timeline.travel(tick); }));
    std::ranges::sort(jumps);
    result["median_jump_ms"] = jumps[jumps.size() / 2];
    result["worst_jump_ms"] = jumps.back();
    return result;
}

/// Searches for the slowest screens, and times those that it finds again.
Json measure_slowest_screens(const Options& options, const Materials& materials) {
    const auto cost = [&](const Benchmark& screen) {
        return measure(screen, materials, options.threads).at("mean_ms").get<double>();
    };
    Json results = Json::array();
    for (const Benchmark& screen :
         find_slowest_screens(*materials, Random(options.overrides.seed.value_or(1)), options.tries, cost))
        results.push_back(measure(screen, materials, options.threads));
    return results;
}

std::string drawing_row(const Json& result) {
    std::string row = fmt::format("{:<14}{:>10}{:>9.3f}  ", result.at("name").get<std::string>(),
                                  result.at("quality").get<std::string>(), result.at("mean_ms").get<double>());
    for (const auto& pass : result.at("pass_ms").items())
        row += fmt::format(" {} {:.2f}", pass.key(), pass.value().get<double>());
    return row + '\n';
}

std::string table_row(const Json& result) {
    const auto number = [&](const char* key) { return result.at(key).get<double>(); };
    const std::string engine = result.value("engine", "cpu");
    if (result.contains("pass_ms")) return drawing_row(result);
    constexpr std::size_t name_width = 14;
    std::string name = result.at("name");
    if (name.size() > name_width) name += '\n' + std::string(name_width, ' ');
    std::string row = fmt::format("{:<{}}{:>10}{:>9.3f}", name, name_width,
                                  engine == "cpu" ? result.at("threads").dump() : engine, number("mean_ms"));
    if (!result.contains("phase_ms"))
        return row + fmt::format(
                         "   keyframes add {:.1f}% and hold {:.0f} MB from tick {}; a long jump takes {:.0f} "
                         "ms, and at worst {:.0f}\n",
                         100 * number("keyframe_share"), number("held_mb"), number("first_tick"),
                         number("median_jump_ms"), number("worst_jump_ms"));
    row += fmt::format("{:>9.2f}{:>10.3g}{:>7.0f}%{:>8.0f} ", number("worst_ms"), number("atoms_per_second"),
                       100 * number("serial_share"), number("peak_mb"));
    for (const auto& phase : result.at("phase_ms").items())
        if (phase.value() > std::max(number("mean_ms") / 20, 0.001))
            row += fmt::format(" {} {:.3f}", phase.key(), phase.value().get<double>());
    return row + '\n';
}

std::string printed(const Json& results, const Options& options) {
    if (options.json) return results.dump(2) + '\n';
    std::string table =
        "scene            threads  mean ms worst ms   atoms/s  serial peak MB  largest phases, ms\n";
    for (const Json& result : results) table += table_row(result);
    return table;
}

/// Times the scenes on the CPU engine, and on both of the GPU engine's schedules.
std::string compare_engines(const Options& options, const Materials& materials) {
    const Offscreen context(Offscreen::Version::ForComputing, "--engine gpu");
    const std::vector<std::string> usual{"sandfall", "dambreak", "mix", "burn", "sandfall_4k", "sandfall_8k"};
    Json results = Json::array();
    for (const Benchmark& benchmark : benchmarks()) {
        if (std::ranges::count(options.benchmarks.empty() ? usual : options.benchmarks, benchmark.name) == 0)
            continue;
        results.push_back(measure(benchmark, materials, options.threads));
        for (const gpu::Schedule schedule : {gpu::Schedule::Pull, gpu::Schedule::Atomic}) {
            try {
                results.push_back(measure(benchmark, materials, 1, schedule));
            } catch (const std::runtime_error& error) {
                print_message(fmt::format("{}: {}", benchmark.name, error.what()));
            }
        }
    }
    return (options.json ? "" : gpu::Engine::device_name() + '\n') + printed(results, options);
}

}  // namespace

std::string run_benchmarks(const Options& options, const Materials& materials) {
    std::vector<Benchmark> all = benchmarks();
    std::vector<std::string> names{std::string(history_name), std::string(drawing_name),
                                   std::string(screens_name)};
    for (const Benchmark& benchmark : all) names.push_back(benchmark.name);
    for (const std::string& name : options.benchmarks)
        if (std::ranges::count(names, name) == 0)
            throw InputError({"bench"}, fmt::format("no scene is called '{}'. {}", name,
                                                    suggestion(name, names, "Name none to time them all.")));
    const auto is_wanted = [&](std::string_view name) {
        return options.benchmarks.empty() || std::ranges::count(options.benchmarks, name) > 0;
    };

    if (options.gpu) return compare_engines(options, materials);

    Json results = Json::array();
    for (Benchmark& benchmark : all) {
        if (!is_wanted(benchmark.name) || (benchmark.is_for_gpu && options.benchmarks.empty())) continue;
        benchmark.scene.schedule = options.overrides.schedule.value_or(Schedule::Checkerboard);
        results.push_back(measure(benchmark, materials, 1));
        if (options.threads == 1) continue;
        const Json threaded = measure(benchmark, materials, options.threads);
        if (threaded.at("hash") != results.back().at("hash"))
            throw std::logic_error(benchmark.name +
                                   " gave another result on more threads. Please report this.");
        results.push_back(threaded);
    }
    if (is_wanted(history_name)) results.push_back(measure_history(materials, options.threads));
    if (std::ranges::count(options.benchmarks, drawing_name) > 0)
        for (const Json& result : measure_drawing(materials)) results.push_back(result);
    if (std::ranges::count(options.benchmarks, screens_name) > 0)
        append(results, measure_slowest_screens(options, materials));
    return printed(results, options);
}

}  // namespace scree
