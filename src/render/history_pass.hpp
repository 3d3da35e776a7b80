#pragma once

#include "render/context.hpp"

namespace scree {

/// A pass at half resolution that works from its own last result, and so has two sets of render targets which
/// take turns. Its shader gets the uniforms `to_last`, `ticks` and `memory`, which common.glsl describes.
template <std::size_t Count>
class HistoryPass {
public:
    /// `last_names` are the samplers through which the shader reads the last step's targets.
    HistoryPass(std::string_view shader, std::array<const char*, Count> last_names)
        : program_("quad.vert", shader), last_names_(last_names) {}

    void forget() { has_past_ = false; }
    bool has_past() const { return has_past_; }
    const gl::Texture& latest(std::size_t index) const { return targets_[latest_][index].texture; }

    /// Takes a step. `set_inputs(program, unit)` binds the other textures, from that unit on.
    void step(const RenderContext& context, float ticks, auto set_inputs) {
        const Rect cells = context.atoms.cells();
        const Rect last = has_past_ ? cells_ : cells;
        auto& before = targets_[std::exchange(latest_, 1 - latest_)];
        std::array<gl::Texture*, Count> targets{};
        for (std::size_t index = 0; index < Count; ++index) {
            if (before[index].texture.size() == here) before[index].texture.resize(context.half_size());
            targets[index] = &targets_[latest_][index].texture;
        }
        context.start(program_, context.half_size(), targets);
        int unit = RenderContext::first_free_unit;
        for (std::size_t index = 0; index < Count; ++index)
            if (last_names_[index] != nullptr) program_.set(last_names_[index], before[index].texture, unit++);
        const glm::vec4 moved(cells.width(), cells.height(), cells.left - last.left, cells.top - last.top);
        program_.set("to_last", moved / glm::vec4(last.width(), last.height(), last.width(), last.height()));
        program_.set("ticks", ticks);
        program_.set("memory", has_past_ ? 1.0F : 0.0F);
        set_inputs(program_, unit);
        RenderContext::fill(Rect::sized({}, context.half_size()));
        cells_ = cells;
        has_past_ = true;
    }

private:
    struct Target {
        gl::Texture texture{gl::Texture::Kind::Colors};
    };

    gl::Program program_;
    std::array<const char*, Count> last_names_;
    std::array<std::array<Target, Count>, 2> targets_;
    std::size_t latest_ = 0;
    Rect cells_;  ///< The cells that the latest targets cover.
    bool has_past_ = false;
};

}  // namespace scree
