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
    static std::string of(const LetGo& /*let_go*/) { return "let go"; }
    static std::string of(const Gust& gust) {
        return fmt::format("gust {} {} {} {}", of(gust.cell), gust.gas, gust.radius, of(gust.velocity));
    }
    static std::string of(const Weather& weather) {
        return fmt::format("weather {} {}", of(weather.wind), weather.celsius);
    }
    static std::string of(const Tint& tint) { return "tint " + std::visit(CommandText(), tint.shape); }
    static std::string of(const Adjust& adjust) {
        return fmt::format("adjust {} {}", adjust.joint, adjust.settings.speed);
    }
    static std::string of(const Rewire& rewire) {
        return fmt::format("rewire {} {}", rewire.joint, rewire.wire ? of(*rewire.wire) : "to nothing");
    }
    static std::string of(const Remount& remount) {
        return fmt::format("remount {} {}", remount.joint, of(remount.cell));
    }
    static std::string of(const Unjoin& unjoin) { return fmt::format("unjoin {}", unjoin.joint); }
    static std::string of(const Arrange& arrange) {
        return fmt::format("arrange {} {} {}", arrange.body, of(arrange.center), arrange.angle);
    }
    static std::string of(const Freeze& freeze) {
        return fmt::format("freeze {} {}", freeze.body, freeze.is_frozen);
    }
    static std::string of(const Remove& remove) { return fmt::format("remove {}", remove.body); }
    static std::string of(const Spray& spray) { return "spray " + spray.material; }
    static std::string of(const Cut& cut) { return "cut " + of(cut.area); }
    static std::string of(const Convert& convert) {
        return fmt::format("convert {} {} {}", of(convert.area), convert.material.value_or("alike"),
                           convert.temperature.value_or(0));
    }
    static std::string of(const SetSigns& change) {
        std::string text = "signs";
        for (const Sign& sign : change.signs) text += fmt::format(", {} {}", of(sign.cell), sign.text);
        return text;
    }
    static std::string of(const Challenge& challenge) { return "challenge " + challenge.title; }
    static std::string of(const Redefine& change) {
        return fmt::format("redefine {} materials", change.materials->materials().size());
    }
    static std::string of(const Polygon& polygon) {
        std::string text = "polygon";
        for (const Point corner : polygon.corners) text += " " + of(corner);
        return text;
    }
    /// The other commands have no values.
    template <class Other>
        requires std::is_empty_v<Other>
    static std::string of(const Other& other) {
        return std::string(command_names[Command(other).index()]);
    }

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
