// Reduces the cells to blocks, for the rays of the radiance cascades.
uniform sampler2D colors;
uniform float block;  // the side of a block, in texels

// The color is the light that the block emits, minus the light that its tint absorbs. That can be negative, so it
// is stored with an offset of 64/255. The alpha is how opaque the block is, and is 0 only if no cell of it is.
layout(location = 0) out vec4 pixel;
// X and y are the way from the block's opaque cells to its glowing ones, with an offset of 0.5.
layout(location = 1) out vec4 facing;

void main() {
    int stride = max(1, int(block) / 4);
    vec3 given = vec3(0.0);
    vec3 taken = vec3(0.0);
    // These two sum the places of cells, and count the cells in z.
    vec3 opaque = vec3(0.0);
    vec3 glowing = vec3(0.0);
    for (int index = 0; index < 16; ++index) {
        ivec2 within = ivec2(index & 3, index >> 2);
        // Samples are clamped to the world, or skylight would leak in at its sides.
        ivec2 texel = min(ivec2(gl_FragCoord.xy) * int(block) + within * stride, ivec2((world_size - frame.xy) / frame.z) - stride);
        Look look = look_at(colors, texel);
        if (look.kind == kind_gas) taken += look.cover * 0.6;
        if (look.kind >= kind_liquid && is_clear(look)) taken += (1.15 - look.color) * look.cover;
        bool is_opaque = !is_clear(look);
        // The loop runs only for a glowing cell, which emits if a neighbor is transparent. So a wall one cell thick
        // is enough to hide lava.
        for (int side = 0; side < 4 && look.kind >= kind_liquid && look.glow > 0.0; ++side) {
            ivec2 way = (side < 2 ? ivec2(0, 1) : ivec2(1, 0)) * ((side & 1) * 2 - 1);
            if (!is_clear(look_at(colors, texel + way))) continue;
            given += look.burns ? to_linear(fire_color) : to_linear(look.color) * look.glow * look.glow * (is_clear(look) ? 0.6 : 3.5);
            glowing += vec3(within + way, 1.0);
            is_opaque = false;
            break;
        }
        if (is_opaque) opaque += vec3(within, 1.0);
    }
    vec3 net = (given - taken * 0.3) / 16.0;
    pixel = vec4(64.0 / 255.0 + net * 0.75, opaque.z > 1.5 ? min(1.0, opaque.z * 0.35) : opaque.z * 0.08);
    facing = vec4(0.5 + (glowing.xy / max(glowing.z, 1.0) - opaque.xy / max(opaque.z, 1.0)) / 8.0, 0.0, 0.0);
}
