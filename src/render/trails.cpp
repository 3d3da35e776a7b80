#include "render/trails.hpp"

#include <glm/gtc/matrix_transform.hpp>

#include "scree/base/cell_walk.hpp"

namespace scree {

void Trails::add_line(const World& world, const Atom& atom, Point cell, Vec2 velocity) {
    constexpr float longest = 10;
    const Bands& bands = world.materials->bands();
    const float ticks_shown = bands.is_liquid(atom.material) ? 2.2F : 0.8F;
    const Vec2 back = velocity * -std::min(ticks_shown, longest / std::max(length(velocity), 0.1F));
    // The trail stops at a fixed solid, since the atom may have come out from under one.
    Point tail = cell;
    for (CellWalk walk(center_of(cell), back);
         walk.step() && !bands.is_fixed(world.grid.material(walk.cell()));)
        tail = walk.cell();
    if (tail == cell) return;
    const AtomTexel texel = texel_of(atom, *world.materials);
    vertices_.push_back({center_of(cell), 0.85F, texel});
    vertices_.push_back({center_of(tail), 0.15F, texel});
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
    vertices_.push_back({ray.position, 0.9F, texel});
    vertices_.push_back({tail, is_light ? 0.9F : 0.1F, texel});
}

void Trails::add_drops(const World& world, const Chunk& chunk) {
    const Bands& bands = world.materials->bands();
    for (int y = 0; y < chunk_size; ++y) {
        const MaterialId* ids = chunk.cells.row(material_plane, y);
        for_each_bit(chunk.dirty[y], [&](int x) {
            const Point cell = chunk.origin() + Point{x, y};
            if (!bands.is_liquid(ids[x]) || !bands.is_airy(world.grid.material(cell + above))) return;
            const Atom atom = chunk.cells.get({x, y});
            if (atom.fall >= fall::slowest)
                add_line(world, atom, cell, {0, fall::speed_of(atom.fall)});
            else if (bands.is_airy(world.grid.material(cell + below)))
                add_line(world, atom, cell, atom.extras.current.velocity());
        });
    }
}

void Trails::draw(const RenderContext& context, const World& world, const Lighting* lighting) {
    const Rect cells = context.atoms.cells();
    const auto is_shown = [&](const Particle& particle) {
        return particle.waited == 0 && cells.contains(cell_at(particle.position));
    };
    vertices_.clear();
    for (const Particle& particle : world.particles)
        if (is_shown(particle))
            vertices_.push_back(
                {center_of(cell_at(particle.position)), 1, texel_of(particle.atom, *world.materials)});
    const auto points = static_cast<GLsizei>(vertices_.size());
    const MaterialSet& rays = world.materials->bands().rays;
    for (const Particle& particle : world.particles)
        if (rays.contains(particle.atom.material) && is_shown(particle)) add_ray(world, particle);
    if (lighting != nullptr && context.atoms.cells_per_texel() == 1) {
        for (const Particle& particle : world.particles)
            if (is_shown(particle) && !rays.contains(particle.atom.material))
                add_line(world, particle.atom, cell_at(particle.position), particle.velocity);
        for (const Chunk* chunk : world.grid.dirty_chunks())
            if (chunk->area().overlaps(cells)) add_drops(world, *chunk);
    }
    if (vertices_.empty()) return;

    context.use(program_);
    program_.set("cells_to_clip", glm::ortho(to_vec(cells.corner()).x, static_cast<float>(cells.right),
                                             to_vec(cells.corner()).y, static_cast<float>(cells.bottom)));
    program_.set("light", lighting != nullptr ? lighting->in_air() : context.colors,
                 RenderContext::first_free_unit);
    program_.set("light_scale", lighting != nullptr ? lighting->scale() : Vec2{});
    glBindVertexArray(layout_.id());
    glBindBuffer(GL_ARRAY_BUFFER, buffer_.id());
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(std::span(vertices_).size_bytes()), vertices_.data(),
                 GL_STREAM_DRAW);
    glEnableVertexAttribArray(0);
    glEnableVertexAttribArray(1);
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, sizeof(Vertex), nullptr);
    glVertexAttribIPointer(1, 4, GL_UNSIGNED_BYTE, sizeof(Vertex),
                           std::bit_cast<void*>(offsetof(Vertex, atom)));
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    glDrawArrays(GL_LINES, points, static_cast<GLsizei>(vertices_.size()) - points);
    glDrawArrays(GL_POINTS, 0, points);
    glDisable(GL_BLEND);
}

}  // namespace scree
