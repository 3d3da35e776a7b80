// How an atom looks. An atom is its material, shade, state, and the high byte of its heat.

// A column for each material. Row 0: its first color, and its glow. Row 1: its second color, and its look.
uniform sampler2D palette;

const int look_gas = 1;
const int look_flame = 2;
const int look_lamp = 3;
const int look_fading = 4;
const int look_conductor = 5;

const uint mode_burning = 1u;
const uint mode_charged = 2u;
const uint mode_recovering = 3u;

// From dull red at 500 °C to white at 2000 °C.
vec3 incandescence(float celsius) {
    float warmth = (celsius - 400.0) / 1600.0;
    return clamp(vec3(0.45 + warmth * 2.2, warmth * 1.5 - 0.1, warmth * 1.6 - 0.8), 0.0, 1.0);
}

// The alpha is how much of the backdrop it hides.
vec4 atom_color(uvec4 atom) {
    vec4 first = texelFetch(palette, ivec2(atom.x, 0), 0);
    vec4 second = texelFetch(palette, ivec2(atom.x, 1), 0);
    int look = int(second.a * 255.0 + 0.5);
    float shade = float(atom.y) / 255.0;
    uint mode = atom.z >> 6;
    float stage = float(atom.z & 63u) / 63.0;
    float celsius = 20.0 + 32.0 * (float(atom.w) - (atom.w > 127u ? 256.0 : 0.0));

    vec3 color = mix(first.rgb, second.rgb, look == look_flame ? min(1.0, stage * 1.3 + shade * 0.2) : shade);
    float cover = 1.0;
    if (look == look_gas) cover = 0.55;
    if (look == look_fading) cover = 0.7 * (1.0 - stage * stage);
    if (look == look_flame) cover = 1.0 - 0.7 * stage * stage;

    bool is_dense = cover == 1.0 && look != look_flame;
    if (first.a > 0.5 && is_dense) {
        // What glows of itself dims as it cools.
        color *= vec3(1.0, 0.55, 0.5) + vec3(0.0, 0.45, 0.5) * smoothstep(600.0, 1150.0, celsius);
    } else if (is_dense) {
        color = mix(color, incandescence(celsius), 0.9 * smoothstep(380.0, 950.0, celsius));
    }
    if (mode == mode_burning) {
        float flicker = fract(shade * 7.0 + stage * 5.0);
        color = mix(mix(vec3(1.0, 0.75, 0.25), vec3(0.9, 0.25, 0.05), flicker), vec3(0.25, 0.07, 0.04), stage * stage);
    } else if (look == look_lamp && atom.z != 0u) {
        color = vec3(1.0, 0.96, 0.68);
    } else if (mode == mode_charged) {
        color = vec3(0.95, 0.98, 1.0);
    } else if (mode == mode_recovering && look == look_conductor) {
        color = mix(color, vec3(0.5, 0.8, 1.0), min(1.0, stage * stage * 36.0));
    } else if (mode == mode_recovering) {
        color *= 1.0 - 0.6 * stage;  // doused fuel
    }
    return vec4(color, atom.x == 0u ? 0.0 : cover);
}
