// Reduces the cells to blocks, for the rays of the radiance cascades. A block's color is the light that it
// emits, minus the light that its tint absorbs. That can be negative, so it is stored with an offset of 64/255.
// The alpha is how opaque the block is.
uniform sampler2D colors;
uniform sampler2D flames;
uniform float block;  // the side of a block, in texels
out vec4 pixel;

bool is_clear(Look look) {
    return look.kind < kind_liquid || look.cover < 0.8;
}

void main() {
    int stride = max(1, int(block) / 4);
    vec3 given = vec3(0.0);
    vec3 taken = vec3(0.0);
    float opaque = 0.0;
    for (int index = 0; index < 16; ++index) {
        ivec2 texel = ivec2(gl_FragCoord.xy) * int(block) + ivec2(index & 3, index >> 2) * stride;
        // Samples are clamped to the world, or skylight would leak in at its sides.
        texel = min(texel, ivec2((world_size - frame.xy) / frame.z) - 1 - stride);
        Look look = look_at(colors, texel);
        if (look.kind < kind_liquid) {
            if (look.kind == kind_gas) taken += look.cover * 0.6;
            continue;
        }
        if (is_clear(look)) taken += (1.15 - look.color) * look.cover;
        if (look.glow == 0.0) {
            opaque += is_clear(look) ? 0.0 : 1.0;
            continue;
        }
        // A glowing cell emits only if a neighbor is transparent, so a wall one cell thick is enough to hide
        // lava.
        bool is_exposed = is_clear(look_at(colors, texel - ivec2(0, 1))) || is_clear(look_at(colors, texel + ivec2(0, 1))) ||
                          is_clear(look_at(colors, texel - ivec2(1, 0))) || is_clear(look_at(colors, texel + ivec2(1, 0)));
        if (is_exposed) given += look.burns ? to_linear(fire_color) : to_linear(look.color) * look.glow * look.glow * (is_clear(look) ? 0.6 : 3.5);
    }
    vec3 flame = textureLod(flames, gl_FragCoord.xy * block * texel_size, 0.0).rgb;
    vec3 net = (given - taken * 0.3) / 16.0 + flame * flame * vec3(0.75, 0.62, 0.62);
    pixel = vec4(64.0 / 255.0 + net * 0.75, min(1.0, opaque / 6.0));
}
