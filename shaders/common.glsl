// Definitions that every drawing shader may use. Light is added in linear RGB, and colors are stored as sRGB.
// The shaders keep to what OpenGL 3.3 and WebGL 2 share, so every render target has eight bits for each
// channel.

// The palette has a column for each material. Row 0 has its first color, with its glow in the alpha. Row 1 has
// its second color, with its look in the alpha's low three bits and its opacity in the high five. Row 2 is the
// color ramp of the view mode, indexed by level. Row 3 has the material's pattern, its spread, 64/255 of the
// factor by which its range of colors is stretched, and whether it smolders.
uniform sampler2D palette;
// A repeating texture with four channels of random values.
uniform sampler2D randoms;

// The cell at the corner of the atom texture is in x and y, and the number of cells along a texel's side in z.
uniform vec3 frame;
uniform vec2 texel_size;  // one texel of the atom texture, in texture coordinates
uniform vec2 world_size;
uniform float clock;  // in ticks
uniform vec3 zenith;  // The sky's colors at the top of the world, and at its bottom.
uniform vec3 horizon;
uniform vec3 daylight;
// X is the fraction of daylight that reaches matter where no sky is visible, y is the same for a back wall, and z
// is the brightness of the stars.
uniform vec3 shelter;

// These are for the passes that work from their own last step.
uniform vec4 to_last;  // a scale and an offset, from this step's texture coordinates to the last step's
uniform float ticks;   // the time since the last step
uniform float memory;  // 1 if there was a last step, and otherwise 0

const int look_gas = 1;
const int look_flame = 2;
const int look_lamp = 3;
const int look_fading = 4;
const int look_conductor = 5;
const int look_liquid = 6;
const int look_ray = 7;

// The numbers of `Pattern` in material.hpp.
const int pattern_wood = 2;
const int pattern_bricks = 3;
const int pattern_rock = 4;
const int pattern_metal = 5;
const int pattern_slabs = 9;
const int pattern_soil = 10;
const int pattern_sheen = 12;

const uint mode_burning = 1u;
const uint mode_live = 2u;
const uint mode_recovering = 3u;

const int kind_gas = 0;  // an empty cell is a gas with a cover of 0
const int kind_flame = 1;
const int kind_liquid = 2;
const int kind_solid = 3;

// The alpha of the backdrop's texture, which is 0 for the sky.
const float backdrop_ruin = 0.3;
const float backdrop_room = 0.6;
const float backdrop_sunlit_room = 1.0;

bool is_indoors(vec4 backdrop) {
    return backdrop.a > (backdrop_ruin + backdrop_room) / 2.0;
}

const vec3 fire_color = vec3(1.0, 0.55, 0.16);

// These two are polynomial fits to the sRGB transfer curve, with an error within 1/255.
vec3 to_linear(vec3 srgb) {
    return srgb * (srgb * (srgb * 0.305306 + 0.682171) + 0.012523);
}

vec3 to_srgb(vec3 linear) {
    vec3 root = sqrt(linear);
    vec3 fourth_root = sqrt(root);
    return max(vec3(0.0), 0.585122 * root + 0.783140 * fourth_root - 0.368262 * sqrt(fourth_root));
}

// Returns four channels of smooth value noise, with features one unit across.
vec4 noise(vec2 place) {
    return textureLod(randoms, place / 64.0, 0.0);
}

float brightest(vec3 color) {
    return max(color.r, max(color.g, color.b));
}

// Converts light to a pixel. A color that is too bright for one channel spills into the others, as on film.
vec4 exposed(vec3 color) {
    return vec4(to_srgb(color + max(0.0, brightest(color) - 1.0) * 0.2), 1.0);
}

// Light is stored as its square root, which gives dark values finer steps in eight bits.
const float most_light = 4.0;
vec4 packed_light(vec4 light) {
    return sqrt(vec4(light.rgb / most_light, light.a));
}
vec4 unpacked_light(vec4 stored) {
    return stored * stored * vec4(vec3(most_light), 1.0);
}

// Decodes a texel of the motion texture to a velocity in cells per tick.
vec2 velocity_of(vec4 motion) {
    vec2 root = (motion.xy * 255.0 - 128.0) / 127.0;
    return root * abs(root) * 8.0;
}

struct Look {
    vec3 color;
    int kind;
    float cover;  // the opacity, from 0 to 1
    float glow;
    bool burns;
};

// Packs a look into a texel. The alpha has two bits for the kind, three for the glow and three for the cover. A
// glow of 7 means that the cell burns.
vec4 packed_look(Look look) {
    int glow = look.burns ? 7 : int(look.glow * 6.0 + 0.5);
    return vec4(look.color, float(look.kind << 6 | glow << 3 | int(look.cover * 7.0 + 0.5)) / 255.0);
}

Look look_at(sampler2D colors, ivec2 texel) {
    vec4 stored = texelFetch(colors, clamp(texel, ivec2(0), textureSize(colors, 0) - 1), 0);
    int bits = int(stored.a * 255.0 + 0.5);
    int glow = bits >> 3 & 7;
    return Look(stored.rgb, bits >> 6, float(bits & 7) / 7.0, min(1.0, float(glow) / 6.0), glow == 7);
}

bool is_clear(Look look) {
    return look.kind < kind_liquid || look.cover < 0.8;
}

// Returns the color of hot matter, from dull red at 500 Celsius to white at 2000 Celsius.
vec3 incandescence(float celsius) {
    float warmth = (celsius - 400.0) / 1600.0;
    return clamp(vec3(0.45 + warmth * 2.2, warmth * 1.5 - 0.1, warmth * 1.6 - 0.8), 0.0, 1.0);
}

// Returns the look of an atom texel. The texel has the material, the shade, the state and the high byte of the
// heat. A tinted atom is packed differently, as `tinted_texel` in atom_texture.hpp describes.
Look look_of(uvec4 atom) {
    vec4 first = texelFetch(palette, ivec2(atom.x, 0), 0);
    vec4 second = texelFetch(palette, ivec2(atom.x, 1), 0);
    int traits = int(second.a * 255.0 + 0.5);
    int look = traits & 7;
    float shade = float(atom.y) / 127.0;
    vec4 third = texelFetch(palette, ivec2(atom.x, 3), 0);
    float contrast = third.z * (255.0 / 64.0);
    uint mode = atom.z >> 6;
    float stage = float(atom.z & 63u) / 63.0;
    float celsius = 20.0 + 32.0 * (float(atom.w) - (atom.w > 127u ? 256.0 : 0.0));
    if (atom.y > 127u) {
        uint tint = (atom.y & 127u) << 9 | (atom.z & 63u) << 3 | atom.w >> 5;
        first.rgb = vec3(uvec3(tint >> 11, tint >> 5 & 63u, tint & 31u)) / vec3(31.0, 63.0, 31.0);
        second.rgb = first.rgb;
        shade = 0.5;
        stage = 0.0;
        celsius = 20.0 + 128.0 * float(atom.w & 31u);
    }
    Look result = Look(mix(first.rgb, second.rgb, 0.5 + (shade - 0.5) * contrast), kind_solid, float(traits >> 3) / 31.0, first.a, false);

    if (look == look_liquid) result.kind = kind_liquid;
    if (look == look_flame) {
        float age = min(1.0, stage * 1.3 + shade * 0.15 + 0.5 * (1.0 - smoothstep(200.0, 700.0, celsius)));
        result = Look(mix(first.rgb, second.rgb, age), kind_flame, 1.0 - 0.7 * stage * stage, first.a * (1.0 - 0.6 * age), false);
    } else if (look == look_gas || look == look_fading) {
        result.kind = kind_gas;
        result.cover = max(0.15, result.cover * (look == look_gas ? 0.8 : 1.0 - stage * stage));
    } else if (look == look_ray) {
        result.cover = 1.0;
    } else if (first.a > 0.5) {
        // A material with a glow of its own, such as lava, dims as it cools.
        float heat = smoothstep(600.0, 1150.0, celsius);
        result.color *= vec3(1.0, 0.55, 0.5) + vec3(0.0, 0.45, 0.5) * heat;
        result.glow *= 0.5 + 0.4 * heat;
    } else {
        float heat = smoothstep(380.0, 950.0, celsius) * (1.0 - 0.85 * third.w);
        result.color = mix(result.color, incandescence(celsius), 0.9 * heat);
        result.glow = max(result.glow, 0.8 * heat);
    }

    if (mode == mode_burning && third.w > 0.5) {
        // Embers pulse slowly, each in its own time.
        float pulse = abs(fract(shade * 7.0 + clock * 0.004) * 2.0 - 1.0);
        result = Look(mix(vec3(0.35, 0.05, 0.03), vec3(1.0, 0.5, 0.1), pulse * pulse * (1.0 - 0.6 * stage)), kind_solid, 1.0, 0.67, false);
    } else if (mode == mode_burning) {
        float flicker = fract(shade * 7.0 + stage * 5.0);
        vec3 ember = mix(mix(vec3(1.0, 0.75, 0.25), vec3(0.9, 0.25, 0.05), flicker), vec3(0.16, 0.05, 0.03), stage);
        // A burning liquid keeps most of its color, since it is the vapor over it that burns.
        result.color = look == look_liquid ? mix(result.color, fire_color, 0.12) : ember;
        if (result.kind == kind_gas) result.kind = kind_flame;
        result.burns = true;
    } else if (look == look_lamp && mode == mode_live) {
        result = Look(atom.y > 127u ? first.rgb : vec3(1.0, 0.96, 0.68), kind_solid, 1.0, 1.0, false);
    } else if (mode == mode_live) {
        // A live circuit part keeps enough of its color to be told from the wires.
        result.color = look == look_conductor ? mix(result.color, vec3(0.6, 0.9, 1.0), 0.75) : result.color * 1.25 + 0.22;
        result.glow = max(result.glow, 0.3);
    } else if (mode == mode_recovering && stage == 0.0) {
        result.color *= 0.55;  // a machine that is off
    } else if (mode == mode_recovering) {
        result.color *= 1.0 - 0.6 * stage;  // doused fuel
    }
    if (atom.x == 0u) result = Look(vec3(0.0), kind_gas, 0.0, 0.0, false);
    return result;
}

vec2 cell_of(vec2 texel) {
    return frame.xy + texel * frame.z;
}

// Returns the fraction of daylight that arrives where the fraction `sky` of the sky is visible. The curve is
// flat at the top, so that only deep shade is dark.
float daylight_share(float sky) {
    return smoothstep(0.0, 0.55, sqrt(sky));
}

// Returns the light from glowing matter as an eye that has adapted to the dark sees it: dim light counts for more.
vec3 adapted(vec3 light) {
    return light * (1.0 + 0.85 / (0.04 + brightest(light)));
}

// Returns the light on a surface, from a texel of the light textures. `least` is the share of daylight where no
// sky is visible.
vec3 illumination(vec4 around, float least) {
    float sky = daylight_share(around.a);
    return daylight * mix(least, 1.0, sky) + adapted(around.rgb) * (1.0 - 0.5 * sky * daylight.g);
}

// Eight bits would round a slow fade to no change. Adding this to the fade prevents that.
float dither(vec2 texel) {
    return (noise(texel + floor(clock) * vec2(17.0, 29.0)).w - 0.6) / 255.0;
}

vec3 plain_sky(vec2 cell) {
    float height = cell.y / world_size.y;
    return mix(zenith, horizon, height * height);
}
