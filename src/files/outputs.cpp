#include "scree/files/outputs.hpp"

#include "scree/files/exports.hpp"

namespace scree {

Outputs::Outputs(OutputPaths paths) : paths_(std::move(paths)) {
    for (const std::string& path : {paths_.cells, paths_.temperatures, paths_.png})
        if (!path.empty()) check_writable(path);
    if (!paths_.report.empty()) report_.emplace(paths_.report);
}

void Outputs::observe(const Sandbox& sandbox) {
    if (!report_ || paths_.report_every == 0) return;
    const std::int64_t tick = sandbox.world().tick;
    if (!pending_line_.empty() && pending_tick_ != tick) {
        report_->write(pending_line_);
        report_->flush();
    }
    pending_line_ = tick > 0 && tick % paths_.report_every == 0 ? report_line(sandbox) : "";
    pending_tick_ = tick;
}

void Outputs::finish(const Sandbox& sandbox) {
    if (report_) {
        if (pending_tick_ != sandbox.world().tick) report_->write(pending_line_);
        report_->write(report_line(sandbox));
        report_->flush();
    }
    const auto write = [&](const std::string& path, void (*writer)(const World&, OutputFile&)) {
        if (path.empty()) return;
        OutputFile file(path);
        writer(sandbox.world(), file);
    };
    write(paths_.cells, write_cells);
    write(paths_.temperatures, write_temperatures);
    write(paths_.png, write_png);
}

}  // namespace scree
