#pragma once

#include <fmt/format.h>

#include "scree/game/recording.hpp"

namespace scree::test {

/// Describes a command by the values that every release has stored for it. The samples have the text that
/// their own release gave for each recording, so the wording here must not change.
struct CommandText {
    static std::string of(Point point) { return fmt::format("({}, {})", point.x, point.y); }
    static std::string of(Vec2 vector) { return fmt::format("({}, {})", vector.x, vector.y); }
    static std::string of(Rect rect) { return "rect " + of(rect.corner()) + " " + of(rect.size()); }
    static std::string of(const Circle& circle) {
        return fmt::format("circle {} {}", of(circle.center), circle.radius);
    }
    static std::string of(const Line& line) {
        return fmt::format("line {} {} {} {}", of(line.from), of(line.to), line.width, line.square);
    }
    static std::string of(const Ellipse& ellipse) { return "ellipse in " + of(ellipse.box); }
    static std::string of(const Stencil& stencil) {
        return "stencil " + of(stencil.corner) + " " + of(stencil.bitmap->size());
    }

    static std::string of(const Draw& draw) {
        std::string text = fmt::format("draw, fill {}, over {}", draw.fill, static_cast<int>(draw.over));
        if (draw.temperature) text += fmt::format(", at {}", *draw.temperature);
        if (draw.body) text += fmt::format(", body {} {}", of(draw.body->velocity), draw.body->spin);
        for (const Patch& patch : draw.patches)
            text += ", " + patch.material + " " + std::visit(CommandText(), patch.shape);
        return text;
    }
    static std::string of(const Join& join) {
        return fmt::format("join {} {} {} {}", static_cast<int>(join.kind), of(join.first), of(join.second),
                           join.settings.speed);
    }
    static std::string of(const Toggle& toggle) { return "toggle " + of(toggle.cell); }
    static std::string of(const Grab& grab) { return "grab " + of(grab.cell); }
    static std::string of(const Pull& pull) { return "pull " + of(pull.cell); }
    static std::string of(const Steering& steering) { return "steer " + of(steering.direction); }
    static std::string of(const Fill& fill) { return "fill " + of(fill.cell) + " " + fill.material; }
    static std::string of(const Paste& paste) {
        return fmt::format("paste {} {}, {} joints", of(paste.corner), of(paste.clip->atoms.size()),
                           paste.clip->joints.size());
    }
    static std::string of(const Warm& warm) { return fmt::format("warm {} {}", of(warm.area), warm.degrees); }
    static std::string of(const Push& push) { return "push " + of(push.area) + " " + of(push.velocity); }
    static std::string of(const Blast& blast) {
        return fmt::format("blast {} {}", of(blast.center), blast.strength);
    }
    static std::string of(const SetStructures& change) {
        return fmt::format("structures {}", static_cast<int>(change.mode));
    }
    static std::string of(const Reschedule& change) {
        return fmt::format("reschedule {}", static_cast<int>(change.schedule));
    }
    static std::string of(const Clear& /*clear*/) { return "clear"; }
    static std::string of(const LetGo& /*let_go*/) { return "let go"; }
    static std::string of(const Gust& gust) {
        return fmt::format("gust {} {} {} {}", of(gust.cell), gust.gas, gust.radius, of(gust.velocity));
    }
    static std::string of(const Weather& weather) {
        return fmt::format("weather {} {}", of(weather.wind), weather.celsius);
    }
    static std::string of(const Tint& tint) { return "tint " + std::visit(CommandText(), tint.shape); }
    static std::string of(const auto& /*other*/) { return "other"; }

    std::string operator()(const auto& value) const { return of(value); }
};

/// A line for each take and each command, with the tick at which it comes.
inline std::vector<std::string> describe(const Recording& recording) {
    std::vector<std::string> lines;
    for (const Take& take : recording.takes) {
        std::int64_t tick = take.start->world.state.tick;
        lines.push_back(fmt::format("{}: open {}", tick, CommandText::of(take.start->world.size)));
        for (const Step& step : take.steps) {
            if (step)
                lines.push_back(fmt::format("{}: {}", tick, std::visit(CommandText(), step->command)));
            else
                ++tick;
        }
        lines.push_back(fmt::format("{}: end", tick));
    }
    return lines;
}

}  // namespace scree::test
