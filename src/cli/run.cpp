#include "cli/run.hpp"

#include <fmt/format.h>

#include <iostream>

#include "cli/sound_track.hpp"
#include "scree/base/error.hpp"
#include "scree/base/text.hpp"
#include "scree/files/outputs/exports.hpp"
#include "scree/render/offscreen.hpp"
#include "scree/render/world_painter.hpp"

namespace scree {

namespace {

/// Returns the timeline's current take, extended by the recorded steps that the run is about to play. It
/// subtracts the ticks among those steps from `ticks`.
Take take_ahead(const Opening& opening, const Timeline& timeline, std::int64_t& ticks) {
    Take take = timeline.recent_takes(1).front();
    const auto* recording = std::get_if<Recording>(&opening);
    if (recording == nullptr || recording->takes.empty()) return take;
    const std::vector<Step>& steps = recording->takes.front().steps;
    for (std::size_t next = take.steps.size(); next < steps.size() && (steps[next] || ticks > 0); ++next)
        if (!take.steps.emplace_back(steps[next])) --ticks;
    // The next take opens another world, so the trace cannot go on into it.
    if (recording->takes.size() > 1) ticks = 0;
    return take;
}

void print_trace(Point cell, const Opening& opening, const Timeline& timeline, std::int64_t ticks,
                 Workers& workers) {
    const std::optional<Whereabouts> atom = atom_at(timeline.world(), cell);
    if (!atom)
        throw InputError(
            {"--trace"},
            fmt::format("there is no atom at {},{} when the run starts. '--cells -' shows where they are.",
                        cell.x, cell.y));
    const Sighting start{timeline.recent_takes(1).front().steps.size(), *atom};
    const Take take = take_ahead(opening, timeline, ticks);
    OutputFile output("-");
    follow_atom(take, start, ticks, workers, [&](const AtomEvent& event) { output.write(trace_line(event)); });
    output.commit();
}

void check_opening(const Options& options, const Opening& opening) {
    if (const auto* scene = std::get_if<Scene>(&opening); scene != nullptr && !scene->caveat.empty())
        print_message(fmt::format("{}: {}", options.file, scene->caveat));
    if (options.gpu && std::holds_alternative<Recording>(opening))
        throw InputError({options.file}, "a recording plays on the cpu engine alone. Leave out --engine.");
}

void pass_on_complaints(Timeline& timeline, const std::string& file) {
    for (const auto& [material, text] : timeline.take_printed())
        std::cerr << as_one_line(material.empty() ? "scene" : material, 40) << ": " << text << '\n';
    for (const Complaint& complaint : timeline.take_complaints()) {
        const InputError error(
            {complaint.place.file.empty() ? file : complaint.place.file, complaint.place.line},
            complaint.cause);
        if (complaint.kind != Complaint::Kind::Remark) throw InputError(error);
        print_message(error.what());
    }
}

}  // namespace

void require_working(std::optional<gpu::Engine>& engine) {
    if (const std::string failure = engine ? engine->failure() : ""; !failure.empty())
        throw std::runtime_error("the GPU engine cannot run: " + failure + ". Leave out --engine gpu.");
}

void run_headless(const Options& options, const Opening& opening, const SharedCatalogue& materials) {
    check_opening(options, opening);
    Workers workers(options.threads);
    Outputs outputs(options.outputs);
    std::optional<Offscreen> context;
    std::optional<gpu::Engine> engine;
    if (options.gpu) {
        context.emplace(Offscreen::Version::ForComputing, "--engine gpu");
        engine.emplace(*options.gpu);
    } else if (options.look) {
        context.emplace(Offscreen::Version::ForDrawing, "--look");
    }
    // A budget of one byte keeps only the last keyframe, which is all that a save or a trace needs.
    Timeline timeline(workers, {.budget = options.trace || !options.outputs.save.empty() ? 1U : 0U});
    std::optional<Playback> playback = start(opening, timeline, materials, options.material_files);
    const std::int64_t ticks = options.ticks.value_or(playback ? playback->ticks_left() : 0);
    if (engine) timeline.hand_to(&*engine);
    if (options.trace)
        outputs.attempt("-", [&] { print_trace(*options.trace, opening, timeline, ticks, workers); });

    std::optional<WorldPainter> painter;
    if (options.look) {
        constexpr Point largest_picture{2048, 2048};
        painter.emplace(Style{.backdrop = *options.look}, largest_picture);
        outputs.paint_with([&](const World& world) { return opaque_picture(painter->picture(world)); });
    }
    std::optional<SoundTrack> track;
    const std::string& wav = options.outputs.wav;
    outputs.attempt(wav, [&] { track.emplace(wav, ticks); });

    const auto observe = [&] {
        // A recording also has the player's commands that were refused, and the scripts that they went on
        // to mend, so its complaints are not errors.
        if (!playback) pass_on_complaints(timeline, options.file);
        outputs.observe(timeline);
        require_working(engine);
    };
    observe();
    for (std::int64_t done = 0; done < ticks; ++done) {
        // Dust and wet marks from longer ago than this no longer show.
        constexpr int ticks_of_smoke = 360;
        playback ? playback->advance(timeline) : timeline.tick();
        if (painter && (!options.outputs.gif.empty() || ticks - done < ticks_of_smoke)) {
            timeline.refresh();
            painter->follow(timeline.world());
        }
        outputs.attempt(wav, [&] { track->add_tick(timeline.world()); });
        observe();
    }
    if (const auto tick = playback ? playback->departure() : std::nullopt)
        print_message(fmt::format("{}: {}", options.file, departure_message(*tick)));
    timeline.refresh();
    require_working(engine);
    outputs.attempt(wav, [&] { track->finish(); });
    outputs.finish(timeline);
}

}  // namespace scree
