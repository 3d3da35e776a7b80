#include "files/saves/version1/commands.hpp"

#include "files/saves/version2/version2.hpp"

namespace scree::version1 {
namespace {

Circle read_circle(Stream& in) {
    return {.center = in.point(), .radius = in.within(0, farthest)};
}

Line read_line(Stream& in) {
    Line line{.from = in.point(), .to = in.point()};
    line.square = in.flag();
    line.width = in.within(0, farthest);
    return line;
}

Stencil read_stencil(Stream& in) {
    Stencil stencil{.corner = in.point(), .value = in.byte()};
    stencil.bitmap = in.shared([&] { return in.raster([&] { return in.byte(); }); });
    stencil.colors = in.shared([&] { return in.raster([&] { return in.color(); }); });
    return stencil;
}

Shape read_shape(Stream& in) {
    switch (in.within<std::uint8_t>(0, 4)) {
        case 0: return in.rect();
        case 1: return read_circle(in);
        case 2: return read_line(in);
        case 3: return Ellipse{.box = in.rect()};
        default: return read_stencil(in);
    }
}

BodyOptions read_body_options(Stream& in) {
    BodyOptions body{.velocity = in.vector(), .is_player = in.flag()};
    body.spin = in.turn();
    return body;
}

Draw read_draw(Stream& in) {
    return {.patches = in.list([&] { return Patch{.material = in.words(), .shape = read_shape(in)}; }),
            .fill = in.within(0.0, 1.0),
            .temperature = in.optional([&] { return in.within(-273.15, 3700.0); }),
            .over = in.one_of({Over::Everything, Over::Fluids, Over::OneMaterial}),
            .replaces = in.words(),
            .body = in.optional([&] { return read_body_options(in); })};
}

Join read_join(Stream& in) {
    return {.kind = read_joint_kind(in),
            .first = in.point(),
            .second = in.point(),
            .settings = {.speed = in.turn()}};
}

}  // namespace

JointKind read_joint_kind(Stream& in) {
    return in.one_of({JointKind::Pin, JointKind::Motor, JointKind::Rope});
}

Schedule read_schedule(Stream& in) {
    return in.one_of({Schedule::Checkerboard, Schedule::Margolus});
}

Blast read_blast(Stream& in) {
    return {.center = in.point(), .strength = in.within(1, INT32_MAX)};
}

Clip read_clip(Stream& in) {
    const auto materials = Materials::read(in);
    version2::FlatClip clip{.materials = materials->table(),
                            .atoms = in.raster([&] { return materials->atom(in); }),
                            .owners = in.raster([&] { return in.number<std::uint16_t>(); })};
    const auto player = in.number<std::uint16_t>();
    clip.joints = in.list([&] { return read_join(in); });
    in.require(std::max(clip.atoms.size().x, clip.atoms.size().y) <= 4096, "a clip is too large");

    for (const std::uint16_t owner : clip.owners.values())
        if (owner > clip.bodies.size()) clip.bodies.resize(owner);
    if (player > 0 && player <= clip.bodies.size()) clip.bodies[player - 1].is_player = true;
    return version2::with_bodies(std::move(clip));
}

Command read_command(Stream& in) {
    switch (in.within<std::uint8_t>(0, 13)) {
        case 0: return read_draw(in);
        case 1: return Toggle{.cell = in.point()};
        case 2: return Clear{};
        case 3: return read_join(in);
        case 4: return Grab{.cell = in.point()};
        case 5: return Pull{.cell = in.point()};
        case 6: return LetGo{};
        case 7: return Steering{.direction = in.point()};
        case 8: return Fill{.cell = in.point(), .material = in.words()};
        case 9: return Paste{.clip = in.shared([&] { return read_clip(in); }), .corner = in.point()};
        case 10: return Warm{.area = read_circle(in), .degrees = in.within(-1e4, 1e4)};
        case 11: return Push{.area = read_circle(in), .velocity = {in.real(1e4F), in.real(1e4F)}};
        case 12: return read_blast(in);
        default: return Reschedule{.schedule = read_schedule(in)};
    }
}

}  // namespace scree::version1
