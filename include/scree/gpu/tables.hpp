#pragma once

#include <glm/common.hpp>
#include <glm/vec2.hpp>
#include <vector>

#include "scree/world/materials/material_table.hpp"

/// Cells and materials in the form that the GPU engine's shaders use.
namespace scree::gpu {

namespace layout {
using glm::clamp;
using glm::ivec2;
using glm::uint;
using glm::uvec2;

/// The shaders' layout.glsl, compiled as C++. It is included within a class, where its functions need no
/// `inline`.
struct Words {
#include "gpu/layout.glsl"
};
}  // namespace layout

using Cell = glm::uvec2;
using Traits = layout::Words::Traits;
using Recipe = layout::Words::Recipe;

struct Tables {
    std::vector<Traits> traits;
    std::vector<Recipe> recipes;
    std::vector<std::uint32_t> lists;

    explicit Tables(const MaterialTable& materials);
};

constexpr std::uint32_t as_number(Color color) {
    return static_cast<std::uint32_t>(color.red << 16 | color.green << 8 | color.blue);
}

/// Returns whether the GPU engine leaves a material inert. That holds for creatures, growers, rays, machines
/// and circuits.
bool stands_still(const Material& material);

Cell packed(const Atom& atom, const Material& material, bool is_in_body);
/// Converts a GPU cell to an atom. `old` is the atom that the world last had there. A solid that is still in
/// place keeps from it the fields that a GPU cell has no room for.
Atom unpacked(Cell cell, const Atom& old, const MaterialTable& materials);

}  // namespace scree::gpu
