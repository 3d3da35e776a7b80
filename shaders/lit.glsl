// Definitions for the three passes that compose the final picture. Each shades the texels of one kind of matter.
uniform usampler2D atoms;
uniform sampler2D colors;
uniform sampler2D smokes;
uniform sampler2D flames;
uniform sampler2D grains;
uniform sampler2D washes;
uniform sampler2D sheets;
uniform sampler2D backdrop;
uniform sampler2D light;
uniform sampler2D solid_light;
uniform vec2 light_scale;
out vec4 pixel;

// Returns the kind of matter at an offset from this texel.
int kind_at(int across, int down) {
    return look_at(colors, ivec2(gl_FragCoord.xy) + ivec2(across, down)).kind;
}

// Returns the backdrop in its light. `shift` is the refraction, in cells.
vec3 behind(vec2 shift, vec4 around, float wet) {
    vec4 seen = texelFetch(backdrop, clamp(ivec2(gl_FragCoord.xy + shift / frame.z), ivec2(0), textureSize(backdrop, 0) - 1), 0);
    vec3 color = to_linear(seen.rgb);
    // The sky gives its own light, and the air before it glows a little near a fire. Faint light is left out, or a
    // wall would seem to cast its shadow on the far sky.
    float glow = 0.09 * smoothstep(0.6, 2.2, brightest(around.rgb)) * (1.0 - 0.6 * daylight.g);
    if (seen.a < backdrop_ruin / 2.0) return color + around.rgb * glow;
    // Light from the sky counts for more on a back wall, which sees it only through windows.
    vec3 sun = daylight * daylight * (seen.a > (backdrop_room + backdrop_sunlit_room) / 2.0 ? 0.8 : 0.0);
    return color * (illumination(around * vec4(1.0, 1.0, 1.0, 2.5), shelter.y) + sun) * (1.0 - 0.35 * smoothstep(0.0, 0.5, wet));
}

// Lays the flames over a color. Noise cuts them into tongues with distinct edges, which are white at the core and
// most saturated at the tips.
vec3 with_flames(vec3 color, vec2 place, vec2 lick) {
    vec3 fed = textureLod(flames, place + vec2(lick.y - 0.5, 0.0) * 1.5 * texel_size, 0.0).rgb;
    float strength = brightest(fed);
    float heat = strength * (0.65 + 0.8 * lick.x);
    vec3 flame = pow(fed / max(strength, 0.01) + 0.001, vec3(mix(2.3, 1.15, smoothstep(0.25, 1.15, heat))));
    float cover = smoothstep(0.1, 0.42, heat);
    return color * (1.0 - cover * 0.97) + flame * (0.55 + 0.6 * heat) * cover;
}

// Lays the sheet of a waterfall over a color. `streak` is noise that falls, and makes ropes of white water in it.
vec3 with_sheet(vec3 color, vec2 place, vec3 lighting, float streak) {
    vec2 aside = vec2(0.9, 0.0) * texel_size;
    vec4 sheet = (textureLod(sheets, place - aside, 0.0) + textureLod(sheets, place + aside, 0.0)) * 0.5;
    vec3 tint = to_linear(sheet.rgb / max(sheet.a, 0.01));
    float white = smoothstep(0.4, 0.72, streak * 0.75 + sheet.a * 0.5);
    // Air in the liquid makes it pale, unless the liquid itself is dark.
    vec3 shown = mix(tint, vec3(0.82, 0.95, 1.0), (0.1 + 0.75 * white) * smoothstep(0.15, 0.7, brightest(tint)));
    return mix(color, shown * lighting, smoothstep(0.05, 0.22, sheet.a * (0.6 + 0.8 * streak)) * (0.7 + 0.27 * white));
}

float falling_streak(vec2 cell) {
    return 0.24 + 0.52 * noise(vec2(cell.x * 0.55, cell.y / 9.0 - clock * 0.4)).x;
}
