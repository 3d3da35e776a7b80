#include "cli/bench.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "scree/game/sandbox.hpp"
#include "scree/world/census.hpp"

namespace scree {
namespace {

struct Benchmark {
    std::string name;
    Scene scene;
    int ticks = 0;
    int untimed_ticks = 0;  ///< run first
};

TimedCommand fill(const std::string& material, Rect area, double share = 1) {
    return {0, Draw{.patches = {{material, area}}, .fill = share}};
}

Scene tumbling_bodies() {
    Scene scene{.size = {1024, 576},
                .script = {fill("sand", {0, 500, 1024, 576}), fill("water", {0, 400, 1024, 500}),
                           fill("sand", {0, 0, 1024, 60}, 0.15)}};
    Dice dice(1);
    for (int index = 0; index < 500; ++index) {
        const Rect box = Rect::sized({12 + 20 * (index % 50), 80 + 30 * (index / 50)}, {12, 12});
        const BodyOptions motion{{dice.between(-1, 1), 0}, dice.between(-0.1F, 0.1F)};
        scene.script.push_back(
            {0, Draw{.patches = {{index % 2 == 0 ? "wood" : "stone", box}}, .body = motion}});
    }
    return scene;
}

Scene resting_bodies() {
    Scene scene{.size = {1024, 576}};
    for (int index = 0; index < 500; ++index) {
        const Rect box = Rect::sized({12 + 20 * (index % 50), 564 - 40 * (index / 50)}, {12, 12});
        scene.script.push_back(fill("stone", Rect::sized({box.left - 4, box.bottom}, {20, 2})));
        scene.script.push_back({0, Draw{.patches = {{"wood", box}}, .body = BodyOptions{}}});
    }
    return scene;
}

std::vector<Benchmark> benchmarks() {
    constexpr Point size{612, 384};
    constexpr Rect upper{0, 0, size.x, size.y / 2};
    constexpr Rect lower{0, size.y / 2, size.x, size.y};
    return {
        {"sandfall", {.size = size, .script = {fill("sand", upper, 0.5)}}, 100},
        {"dambreak", {.size = size, .script = {fill("water", {0, 0, size.x / 3, size.y})}}, 300},
        {"mix",
         {.size = size,
          .script = {fill("oil", upper, 0.5), fill("water", upper, 1.0 / 3), fill("sand", upper, 0.25)}},
         300},
        {"burn",
         {.size = size, .script = {fill("wood", lower), fill("fire", {0, lower.top - 1, size.x, lower.top})}},
         300},
        {"settled",
         {.size = {4096, 2048},
          .script = {fill("sand", {0, 1536, 4096, 2048}), fill("water", {0, 1024, 4096, 1536})}},
         300,
         5},
        {"bodies", tumbling_bodies(), 150},
        {"bodies_asleep", resting_bodies(), 300, 120}};
}

nlohmann::ordered_json measure(const Benchmark& benchmark,
                               const std::shared_ptr<const MaterialTable>& materials, int threads) {
    Workers workers(threads);
    Sandbox sandbox(benchmark.scene, materials, workers);
    for (int tick = 0; tick < benchmark.untimed_ticks; ++tick) sandbox.tick();
    const Timings start = sandbox.timings();
    double worst = 0;
    auto fewest_awake = std::ssize(sandbox.world().bodies);
    for (int tick = 0; tick < benchmark.ticks; ++tick) {
        const double before = sandbox.timings().total();
        sandbox.tick();
        worst = std::max(worst, sandbox.timings().total() - before);
        fewest_awake = std::min(fewest_awake, std::ranges::count_if(sandbox.world().bodies, &Body::awake));
    }
    nlohmann::ordered_json phases;
    for (std::size_t phase = 0; phase < phase_names.size(); ++phase)
        phases[std::string(phase_names[phase])] =
            (sandbox.timings().milliseconds[phase] - start.milliseconds[phase]) / benchmark.ticks;
    return {{"name", benchmark.name},
            {"threads", workers.threads()},
            {"mean_ms", (sandbox.timings().total() - start.total()) / benchmark.ticks},
            {"worst_ms", worst},
            {"phase_ms", phases},
            {"awake_bodies", fewest_awake},
            {"hash", fmt::format("{:016x}", hash_of(sandbox.world()))}};
}

std::string table_row(const nlohmann::ordered_json& result) {
    const double mean = result.at("mean_ms");
    std::string row = fmt::format("{:<14}{:>7}{:>10.3f}{:>10.3f}  ", result.at("name").get<std::string>(),
                                  result.at("threads").get<int>(), mean, result.at("worst_ms").get<double>());
    for (const auto& phase : result.at("phase_ms").items())
        if (phase.value() > std::max(mean / 20, 0.001))
            row += fmt::format(" {} {:.3f}", phase.key(), phase.value().get<double>());
    return row + '\n';
}

}  // namespace

std::string run_benchmarks(const std::shared_ptr<const MaterialTable>& materials, int threads, bool as_json,
                           const std::vector<std::string>& names) {
    auto results = nlohmann::ordered_json::array();
    for (const Benchmark& benchmark : benchmarks()) {
        if (!names.empty() && std::ranges::count(names, benchmark.name) == 0) continue;
        results.push_back(measure(benchmark, materials, 1));
        if (threads == 1) continue;
        const nlohmann::ordered_json threaded = measure(benchmark, materials, threads);
        if (threaded.at("hash") != results.back().at("hash"))
            throw std::logic_error(benchmark.name +
                                   " gave another result on more threads. Please report this.");
        results.push_back(threaded);
    }
    if (as_json) return results.dump(2) + '\n';
    std::string table = fmt::format("{:<14}{:>7}{:>10}{:>10}   {}\n", "scene", "threads", "mean ms", "worst ms",
                                    "largest phases, ms");
    for (const auto& result : results) table += table_row(result);
    return table;
}

}  // namespace scree
