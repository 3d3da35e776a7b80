#include "scree/files/outputs/outputs.hpp"

#include <fmt/format.h>

#include <iostream>
#include <utility>

#include "scree/base/error.hpp"
#include "scree/files/outputs/exports.hpp"
#include "scree/files/saves/world_file.hpp"
#include "scree/platform/system.hpp"

namespace scree {

namespace {

/// Returns whether two paths lead to the same file. Standard output and devices such as /dev/null never count
/// as the same, since they can take any number of outputs.
bool are_one_file(const std::filesystem::path& a, const std::filesystem::path& b) {
    std::error_code ignored;
    if (a.empty() || b.empty() || is_stream(a)) return false;
    return resolved(a) == resolved(b) || equivalent(a, b, ignored);
}

}  // namespace

std::vector<const std::string*> OutputPaths::all() const {
    std::vector paths{&report, &cells, &temperatures, &pressures, &stresses,
                      &png,    &gif,   &wav,          &save,      &recording};
    std::erase_if(paths, [](const std::string* path) { return path->empty(); });
    return paths;
}

void refuse_overwrites(const OutputPaths& outputs, std::vector<std::filesystem::path> inputs,
                       const std::filesystem::path& continues) {
    const std::size_t read = inputs.size();
    for (const std::string* path : outputs.all()) {
        for (std::size_t index = 0; index < inputs.size(); ++index) {
            const bool goes_back = index < read && path == &outputs.save && inputs[index] == continues;
            if (!goes_back && are_one_file(*path, inputs[index]))
                throw InputError({*path},
                                 index < read
                                     ? "this file is read, and an output would replace it. Choose another name."
                                     : "two outputs would go to this one file. Give each its own name.");
        }
        inputs.emplace_back(*path);
    }
}

Outputs::Outputs(OutputPaths paths) : paths_(std::move(paths)) {
    for (const std::string* path : paths_.all()) check_writable(*path);
    if (!paths_.report.empty()) report_.emplace(paths_.report);
}

void Outputs::observe(Timeline& timeline) {
    const Sandbox& sandbox = timeline.sandbox();
    attempt(paths_.report, [&] { report_tick(timeline); });
    const bool is_due = animation_.frames() == 0 || sandbox.world().tick % Animation::ticks_per_frame == 0;
    if (paths_.gif.empty() || !is_due || animation_.is_full()) return;
    timeline.refresh();
    const Picture frame =
        painter_ ? painter_(sandbox.world()) : view_of(sandbox.world(), Animation::largest_frame);
    animation_.add(shrunk(frame, fitted(frame.size(), Animation::largest_frame)));
    if (animation_.is_full())
        print_message(
            fmt::format("{} is as long as it can be, and ends at tick {}.", paths_.gif, sandbox.world().tick));
}

void Outputs::report_tick(Timeline& timeline) {
    if (paths_.report_every == 0) return;
    const std::int64_t tick = timeline.world().tick;
    if (!pending_line_.empty() && pending_tick_ != tick) {
        report_->write(pending_line_);
        report_->flush();
    }
    const bool has_run = std::exchange(pending_tick_, tick) >= 0;
    pending_line_.clear();
    if (!has_run || tick % paths_.report_every != 0) return;
    timeline.refresh();
    pending_line_ = report_line(timeline.sandbox());
}

void Outputs::finish_report(const Sandbox& sandbox) {
    if (pending_tick_ != sandbox.world().tick) report_->write(pending_line_);
    report_->write(report_line(sandbox));
    report_->commit();
}

std::string Outputs::finish_gif() const {
    const bool watched = platform::has_terminal();
    return animation_.encode_gif([&](float share) {
        if (watched)
            std::cerr << "\rEncoding " << paths_.gif << ": " << static_cast<int>(100 * share)
                      << (share < 1 ? "%" : "%\n");
    });
}

void Outputs::attempt(const std::string& path, const std::function<void()>& write) {
    if (path.empty() || failures_.contains(path)) return;
    try {
        write();
    } catch (const InputError&) {
        throw;
    } catch (const std::runtime_error& failure) {
        failures_[path] = failure.what();
        if (std::ranges::all_of(paths_.all(),
                                [&](const std::string* each) { return failures_.contains(*each); }))
            throw_failures();
    }
}

void Outputs::throw_failures() const {
    std::string message;
    for (const auto& [path, failure] : failures_) message += (message.empty() ? "" : " ") + failure;
    if (!message.empty()) throw std::runtime_error(message);
}

void Outputs::finish(Timeline& timeline) {
    timeline.refresh();
    const World& world = timeline.world();
    const auto stream = [&](const std::string& path, void (*writer)(const World&, OutputFile&)) {
        attempt(path, [&] {
            OutputFile file(path);
            writer(world, file);
            file.commit();
        });
    };
    const auto store = [&](const std::string& path, FileKind kind, const Recording& recording) {
        replace_file(path, encode(kind, recording, preview_of(world, timeline.sandbox().scene().title)));
    };
    attempt(paths_.save, [&] { store(paths_.save, FileKind::Save, timeline.save()); });
    attempt(paths_.recording, [&] { store(paths_.recording, FileKind::Recording, timeline.recording()); });
    attempt(paths_.report, [&] { finish_report(timeline.sandbox()); });
    stream(paths_.cells, write_cells);
    stream(paths_.temperatures, write_temperatures);
    stream(paths_.pressures, write_pressures);
    stream(paths_.stresses, write_stresses);
    if (painter_)
        attempt(paths_.png, [&] { replace_file(paths_.png, encode_png(painter_(world))); });
    else
        stream(paths_.png, write_png);
    attempt(paths_.gif, [&] { replace_file(paths_.gif, finish_gif()); });
    throw_failures();
}

}  // namespace scree
