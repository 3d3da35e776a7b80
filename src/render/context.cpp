#include "render/context.hpp"

#include <utility>

namespace scree {
namespace {

/// The ways in which a material is shaded. The numbers must match the `look_` constants in common.glsl.
enum Look : std::uint8_t {
    plain_look,
    gas_look,
    flame_look,
    lamp_look,
    fading_look,
    conductor_look,
    liquid_look,
    ray_look
};

Look look_of(const Material& material) {
    if (material.is_ray()) return ray_look;
    if (material.behavior == Behavior::Plasma) return flame_look;
    if (material.behavior == Behavior::Gas) return material.lifetime > 0 ? fading_look : gas_look;
    if (material.behavior == Behavior::Liquid) return liquid_look;
    if (material.lamp) return lamp_look;
    return material.conducts && !material.is_circuitry() ? conductor_look : plain_look;
}

/// Returns the factor by which the shaders stretch a material's range of colors. The finer patterns would
/// hardly show between two colors that are chosen to be alike.
float contrast_of(const Material& material) {
    constexpr float wanted_range = 50;
    if (!is_one_of(material.pattern, {Pattern::Rock, Pattern::Metal, Pattern::Slabs, Pattern::Soil})) return 1;
    const auto range = static_cast<float>(std::abs(material.colors[0].green - material.colors[1].green));
    return std::clamp(wanted_range / std::max(range, 1.0F), 1.0F, 3.0F);
}

struct Sky {
    glm::vec3 zenith;  ///< The zenith and the horizon are in sRGB.
    glm::vec3 horizon;
    glm::vec3 daylight;
    /// X is the fraction of daylight that reaches matter where no sky is visible, y is the same for a
    /// back wall, and z is the brightness of the stars.
    glm::vec3 shelter;
};

/// The skies, in the order of `Backdrop`. None is as pale as steam or as dark as coal, so that those stay
/// visible.
constexpr std::array<Sky, backdrop_names.size()> skies{{
    {{0.33, 0.53, 0.80}, {0.74, 0.80, 0.82}, {1.08, 1.03, 0.95}, {0.5, 0.42, 0}},
    {{0.10, 0.12, 0.25}, {0.52, 0.33, 0.33}, {1.0, 0.91, 0.9}, {0.45, 0.3, 0.3}},
    {{0.05, 0.07, 0.14}, {0.15, 0.20, 0.30}, {0.30, 0.37, 0.54}, {0.14, 0.14, 1}},
}};

}  // namespace

RenderContext::RenderContext() {
    constexpr int side = 64;
    Random random(1);
    std::vector<std::uint32_t> values(std::size_t{side} * side);
    for (std::uint32_t& value : values) value = static_cast<std::uint32_t>(random.bits());
    randoms_.resize({side, side});
    randoms_.upload({0, 0, side, side}, values.data());
}

bool RenderContext::set_up(const World& world, Style style) {
    // A float loses precision as it grows, so the shaders' clock wraps around. The period is over four minutes,
    // which is too long for anyone to notice.
    constexpr std::int64_t longest_time = 16'000;
    clock_ = static_cast<float>(world.tick % longest_time);
    world_size_ = world.grid.size();
    const bool is_new = world.materials != materials_ || style.mode != style_.mode ||
                        (style.quality == Quality::Plain) != (style_.quality == Quality::Plain);
    materials_ = world.materials;
    style_ = style;
    if (is_new) load_palette();
    return is_new;
}

void RenderContext::load_palette() {
    std::array<std::array<AtomTexel, 256>, 4> rows{};
    for (const MaterialId id : materials_->listed()) {
        const Material& material = (*materials_)[id];
        const auto& [first, second] = material.colors;
        rows[0][id] = {first.red, first.green, first.blue, static_cast<std::uint8_t>(material.glow * 255)};
        rows[1][id] = {second.red, second.green, second.blue,
                       static_cast<std::uint8_t>(look_of(material) | std::lround(material.opacity * 31) << 3)};
        rows[3][id] = {static_cast<std::uint8_t>(material.pattern),
                       static_cast<std::uint8_t>(material.spread.probability() * 255),
                       static_cast<std::uint8_t>(contrast_of(material) * 64),
                       static_cast<std::uint8_t>(material.burning.smolders ? 255 : 0)};
    }
    for (int level = 0; level < 256; ++level) {
        const Color color = legend_of(style_.mode).color_at(level);
        rows[2][level] = {color.red, color.green, color.blue, 255};
    }
    palette_.resize({256, 4});
    palette_.upload({0, 0, 256, 4}, rows.data());
}

void RenderContext::use(const gl::Program& program) const {
    const Sky& sky = skies[static_cast<std::size_t>(style_.backdrop)];
    const Vec2 texels = to_vec(atoms.texture().size());
    glBindVertexArray(no_vertices_.id());
    program.use();
    program.set("palette", palette_, 0);
    program.set("randoms", randoms_, 1);
    program.set("frame", frame());
    program.set("texel_size", Vec2{1 / texels.x, 1 / texels.y});
    program.set("world_size", to_vec(world_size_));
    program.set("clock", clock_);
    program.set("zenith", sky.zenith);
    program.set("horizon", sky.horizon);
    program.set("daylight", sky.daylight);
    program.set("shelter", sky.shelter);
}

void RenderContext::attach_kinds() {
    glBindRenderbuffer(GL_RENDERBUFFER, kinds_.id());
    if (const Point size = colors.size(); std::exchange(kinds_size_, size) != size)
        glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH_COMPONENT16, size.x, size.y);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, kinds_.id());
}

void RenderContext::read_from(const gl::Texture& source) const {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.id());
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, source.id(), 0);
}

void RenderContext::start(const gl::Program& program, Point size, std::span<gl::Texture* const> targets) const {
    constexpr std::array<GLenum, 3> attachments{GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1,
                                                GL_COLOR_ATTACHMENT2};
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.id());
    for (std::size_t index = 0; index < attachments.size(); ++index) {
        gl::Texture* target = index < targets.size() ? targets[index] : nullptr;
        if (target != nullptr && target->size() != size) target->resize(size);
        glFramebufferTexture2D(GL_FRAMEBUFFER, attachments[index], GL_TEXTURE_2D,
                               target != nullptr ? target->id() : 0, 0);
    }
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, 0);
    glDrawBuffers(static_cast<GLsizei>(targets.size()), attachments.data());
    glViewport(0, 0, size.x, size.y);
    use(program);
}

void RenderContext::fill(Rect area) {
    glEnable(GL_SCISSOR_TEST);
    glScissor(area.left, area.top, area.width(), area.height());
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glDisable(GL_SCISSOR_TEST);
}

}  // namespace scree
