// What every shader may use. Light is added in linear RGB, and colors are stored as sRGB.

// A column for each material. Row 0: its first color, and its glow. Row 1: its second color, and its look.
// Row 2: the ramp of the view mode, by value.
uniform sampler2D palette;

const int look_gas = 1;
const int look_flame = 2;
const int look_lamp = 3;
const int look_fading = 4;
const int look_conductor = 5;
const int look_tinted = 6;
const int look_liquid = 7;

const uint mode_burning = 1u;
const uint mode_live = 2u;
const uint mode_recovering = 3u;

// The alpha of a colored cell tells what it is: up to the first a gas, up to the second a liquid, and then
// anything else. Within each band it is the opacity.
const float gas_band = 0.4;
const float liquid_band = 0.7;

// Polynomial fits to the sRGB curve, within one step of 255.
vec3 to_linear(vec3 srgb) {
    return srgb * (srgb * (srgb * 0.305306 + 0.682171) + 0.012523);
}

vec3 to_srgb(vec3 linear) {
    vec3 root = sqrt(linear);
    vec3 fourth_root = sqrt(root);
    return max(vec3(0.0), 0.585122 * root + 0.783140 * fourth_root - 0.368262 * sqrt(fourth_root));
}

// From dull red at 500 Celsius to white at 2000 Celsius.
vec3 incandescence(float celsius) {
    float warmth = (celsius - 400.0) / 1600.0;
    return clamp(vec3(0.45 + warmth * 2.2, warmth * 1.5 - 0.1, warmth * 1.6 - 0.8), 0.0, 1.0);
}

struct Look {
    vec3 color;
    float band;
    float glow;
};

// An atom is its material, shade, state, and the high byte of its heat.
Look look_of(uvec4 atom) {
    vec4 first = texelFetch(palette, ivec2(atom.x, 0), 0);
    vec4 second = texelFetch(palette, ivec2(atom.x, 1), 0);
    int traits = int(second.a * 255.0 + 0.5);
    int look = traits & 7;
    float opacity = float(traits >> 3) / 31.0;
    float shade = float(atom.y) / 127.0;
    uint mode = look == look_tinted ? 0u : atom.z >> 6;
    float stage = float(atom.z & 63u) / 63.0;
    float celsius = 20.0 + 32.0 * (float(atom.w) - (atom.w > 127u ? 256.0 : 0.0));

    Look result = Look(mix(first.rgb, second.rgb, shade), mix(liquid_band + 0.02, 1.0, opacity), first.a);
    if (look == look_tinted) result.color = vec3(uvec3(atom.y >> 2, (atom.y & 3u) << 3 | atom.z >> 5, atom.z & 31u)) / 31.0;
    if (look == look_liquid) result.band = mix(gas_band + 0.02, liquid_band - 0.02, opacity);

    if (look == look_flame) {
        float age = min(1.0, stage * 1.3 + shade * 0.15 + 0.5 * (1.0 - smoothstep(200.0, 700.0, celsius)));
        result.color = mix(first.rgb, second.rgb, age);
        result.band = gas_band * (1.0 - 0.7 * stage * stage);
        result.glow *= 1.0 - 0.6 * age;
    } else if (look == look_gas || look == look_fading) {
        result.band = gas_band * opacity * (look == look_gas ? 0.45 : 0.6 * (1.0 - stage * stage));
    } else if (first.a > 0.5) {
        // What glows of itself dims as it cools.
        float heat = smoothstep(600.0, 1150.0, celsius);
        result.color *= vec3(1.0, 0.55, 0.5) + vec3(0.0, 0.45, 0.5) * heat;
        result.glow *= 0.4 + 0.4 * heat;
    } else {
        float heat = smoothstep(380.0, 950.0, celsius);
        result.color = mix(result.color, incandescence(celsius), 0.9 * heat);
        result.glow = max(result.glow, 0.8 * heat);
    }

    if (mode == mode_burning) {
        float flicker = fract(shade * 7.0 + stage * 5.0);
        result.color = mix(mix(vec3(1.0, 0.75, 0.25), vec3(0.9, 0.25, 0.05), flicker), vec3(0.25, 0.07, 0.04), stage * stage);
        result.glow = 1.0;
    } else if (look == look_lamp && mode == mode_live) {
        result = Look(vec3(1.0, 0.96, 0.68), 1.0, 1.0);
    } else if (mode == mode_live) {
        // A part keeps enough of its color to be told from the wires.
        result.color = look == look_conductor ? mix(result.color, vec3(0.6, 0.9, 1.0), 0.75) : result.color * 1.25 + 0.22;
        result.glow = max(result.glow, 0.3);
    } else if (mode == mode_recovering && stage == 0.0) {
        result.color *= 0.55;  // a machine that is off
    } else if (mode == mode_recovering) {
        result.color *= 1.0 - 0.6 * stage;  // doused fuel
    }
    if (atom.x == 0u) result = Look(vec3(0.0), 0.0, 0.0);
    return result;
}

// How much of the backdrop a cell hides.
float cover_of(float band) {
    if (band <= gas_band + 0.01) return band / gas_band;
    return band < liquid_band ? (band - gas_band - 0.02) / 0.26 : (band - liquid_band - 0.02) / 0.28;
}

// Dusk, from the top of the world to its bottom.
vec3 backdrop(float height) {
    return mix(vec3(0.055, 0.07, 0.125), vec3(0.15, 0.16, 0.225), height * height);
}
