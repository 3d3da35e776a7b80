// Fills the renderer's texture of atoms as `texel_of` does, or its texture of levels for the heat view.
layout(local_size_x = 8, local_size_y = 8) in;
layout(rgba8ui, binding = 0) writeonly uniform uimage2D texels;

uniform ivec2 corner;
uniform int stride;
uniform int shows_heat;
uniform vec4 legend[2];  // five temperatures, evenly spaced along the ramp

uvec4 texel_of(uvec2 cell) {
    uint material = material_of(cell.x) == boundary ? memory_of(cell) : material_of(cell.x);
    uint state = state_of(cell.x);
    int heat = heat_of(cell.x);
    if (!is_tinted(cell.x)) return uvec4(material, shade_of(cell), state, (heat >> 8) & 255);
    uint tint = (cell.y >> 27) << 11 | (cell.y >> 18 & 63u) << 5 | (cell.y >> 11 & 31u);
    return uvec4(material, 128u | tint >> 9, (state & 192u) | (tint >> 3 & 63u), (tint & 7u) << 5 | uint(max(0, heat >> 10)));
}

uint level_of(uvec2 cell) {
    float celsius = 20.0 + float(heat_of(cell.x)) / 8.0;
    vec4 upper = vec4(legend[0].yzw, legend[1].x);
    vec4 shares = clamp((celsius - legend[0]) / (upper - legend[0]), 0.0, 1.0);
    return material_of(cell.x) == nothing ? 0u : uint(1.0 + dot(shares, vec4(254.0 / 4.0)));
}

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(texel, imageSize(texels)))) return;
    ivec2 place = corner + texel * stride;
    uvec2 cell = is_inside(place) ? cell_at(place) : uvec2(beyond, beyond);
    imageStore(texels, texel, shows_heat != 0 ? uvec4(level_of(cell)) : texel_of(cell));
}
