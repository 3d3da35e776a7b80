#include "render/trails.hpp"

#include <glm/gtc/matrix_transform.hpp>

#include "render/motion_texture.hpp"
#include "scree/base/cell_walk.hpp"
#include "scree/world/joint_picture.hpp"

namespace scree {
namespace {

/// Returns the last cell that a trail reaches from `cell`. It stops at a fixed solid, since the atom may have
/// come out from under one.
Point tail_of(const World& world, Point cell, Vec2 velocity, float ticks, float longest) {
    const Vec2 back = velocity * -std::min(ticks, longest / std::max(length(velocity), 0.1F));
    Point tail = cell;
    for (CellWalk walk(center_of(cell), back);
         walk.step() && !world.materials->bands().is_fixed(world.grid.material(walk.cell()));)
        tail = walk.cell();
    return tail;
}

glm::mat4 cells_to_clip(Rect cells) {
    const Vec2 first = to_vec(cells.corner());
    const Vec2 last = first + to_vec(cells.size());
    return glm::ortho(first.x, last.x, first.y, last.y);
}

}  // namespace

void Trails::add_line(const World& world, const Atom& atom, Point cell, Vec2 velocity) {
    const Bands& bands = world.materials->bands();
    const bool is_liquid = bands.is_liquid(atom.material);
    const AtomTexel texel = texel_of(atom, *world.materials);
    const auto add = [&](std::vector<Vertex>& vertices, Point tail) {
        if (tail == cell) return;
        vertices.push_back({center_of(cell), 0.85F, texel});
        vertices.push_back({center_of(tail), 0.15F, texel});
    };
    add(lines_, tail_of(world, cell, velocity, is_liquid ? 2.2F : 0.8F, 10));
    if (is_liquid && !bands.thick.contains(atom.material) && (*world.materials)[atom.material].glow < 0.5)
        add(streaks_, tail_of(world, cell, velocity, 7, 26));
}

/// Each ray's line ends where the line of the ray behind it begins, so that they join into a beam.
void Trails::add_ray(const World& world, const Particle& ray) {
    const AtomTexel texel = texel_of(ray.atom, *world.materials);
    const bool is_light = (*world.materials)[ray.atom.material].behavior == Behavior::Light;
    Vec2 tail = ray.position - ray.velocity;
    CellWalk walk(ray.position, ray.velocity * -1);
    const auto medium = [&] { return &(*world.materials)[world.grid.material(walk.cell())]; };
    const Material* own = medium();
    for (Point last = walk.cell(); is_light && walk.step(); last = walk.cell()) {
        if (medium()->shading() < 1 && medium()->refraction == own->refraction) continue;
        tail = center_of(last);
        break;
    }
    lines_.push_back({ray.position, 0.9F, texel});
    lines_.push_back({tail, is_light ? 0.9F : 0.1F, texel});
}

void Trails::add_drops(const World& world, const Chunk& chunk) {
    const Bands& bands = world.materials->bands();
    for (int y = 0; y < chunk_size; ++y) {
        const MaterialId* ids = chunk.cells.row(material_plane, y);
        for_each_bit(chunk.dirty[y], [&](int x) {
            const Point cell = chunk.origin() + Point{x, y};
            if (!bands.is_liquid(ids[x])) return;
            const auto is_open = [&](Point way) { return bands.is_airy(world.grid.material(cell + way)); };
            const bool is_at_side = is_open({-1, 0}) || is_open({1, 0});
            if (!is_at_side && !is_open(above)) return;
            const Atom atom = chunk.cells.get({x, y});
            const Vec2 velocity = velocity_of_liquid(atom);
            if (atom.fall >= fall::slowest || is_open(below) || (is_at_side && std::abs(velocity.y) > 1.5F))
                add_line(world, atom, cell, velocity);
        });
    }
}

void Trails::clear() {
    for (std::vector<Vertex>* each : {&points_, &lines_, &streaks_}) each->clear();
}

void Trails::collect(const RenderContext& context, const World& world, bool has_effects) {
    const Rect cells = context.atoms.cells();
    const bool has_trails = has_effects && context.atoms.cells_per_texel() == 1;
    clear();
    for (const Particle& particle : world.particles) {
        const Point cell = cell_at(particle.position);
        if (particle.waited != 0 || !cells.contains(cell)) continue;
        points_.push_back({center_of(cell), 1, texel_of(particle.atom, *world.materials)});
        if (world.materials->bands().rays.contains(particle.atom.material))
            add_ray(world, particle);
        else if (has_trails)
            add_line(world, particle.atom, cell, particle.velocity);
    }
    for (const Chunk* chunk : world.grid.dirty_chunks())
        if (has_trails && chunk->area().overlaps(cells)) add_drops(world, *chunk);
    add_joints(context, world);
}

void Trails::add_joints(const RenderContext& context, const World& world) {
    paint_joints(world, context.atoms.cells(), [&](Point cell, Color color) {
        points_.push_back({center_of(cell), 1, tinted_texel({.material = boundary_id}, color)});
    });
}

void Trails::draw_sheets(const RenderContext& context, std::optional<float> ticks) {
    constexpr float kept_in_a_tick = 0.86F;
    if (ticks == 0) return;
    const float share = ticks ? 1 - std::pow(kept_in_a_tick, *ticks) : 1;
    context.start(fade_, context.half_size(), sheets_);
    fade_.set("share", share);
    glBlendFunc(GL_ZERO, GL_ONE_MINUS_SRC_ALPHA);
    glEnable(GL_BLEND);
    RenderContext::fill(Rect::sized({}, sheets_.size()));
    glDisable(GL_BLEND);

    context.use(sheet_program_);
    sheet_program_.set("cells_to_clip", cells_to_clip(context.atoms.cells()));
    sheet_program_.set("share", std::min(share, 0.7F));
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    submit(GL_LINES, streaks_);
}

void Trails::draw(const RenderContext& context, const Lighting* lighting) const {
    context.use(program_);
    program_.set("cells_to_clip", cells_to_clip(context.atoms.cells()));
    program_.set("light", lighting != nullptr ? lighting->in_air() : context.colors,
                 RenderContext::first_free_unit);
    program_.set("is_lit", lighting != nullptr ? 1.0F : 0.0F);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    submit(GL_LINES, lines_);
    submit(GL_POINTS, points_);
}

void Trails::submit(GLenum kind, std::span<const Vertex> vertices) const {
    if (vertices.empty()) return;
    glBindVertexArray(layout_.id());
    glBindBuffer(GL_ARRAY_BUFFER, buffer_.id());
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(vertices.size_bytes()), vertices.data(),
                 GL_STREAM_DRAW);
    glEnableVertexAttribArray(0);
    glEnableVertexAttribArray(1);
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, sizeof(Vertex), nullptr);
    glVertexAttribIPointer(1, 4, GL_UNSIGNED_BYTE, sizeof(Vertex),
                           std::bit_cast<void*>(offsetof(Vertex, atom)));
    glEnable(GL_BLEND);
    glDrawArrays(kind, 0, static_cast<GLsizei>(vertices.size()));
    glDisable(GL_BLEND);
}

}  // namespace scree
