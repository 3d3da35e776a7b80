// Advances the smoke and the flames by one step, with a texel for each 2 x 2 cells. Atoms are the sources. The
// textures are carried along the wind by semi-Lagrangian advection, and they diffuse and fade. So a few atoms
// make a volume, and the motion that shows is that of the air.
uniform sampler2D colors;
uniform sampler2D motion;
uniform sampler2D last_smoke;  // the color times the density, and the density in the alpha
uniform sampler2D last_flame;  // The color times the strength. The alpha is 1 where matter blocks the texel.
uniform sampler2D sheets;
uniform sampler2D washes;
uniform sampler2D backdrop;
uniform vec4 blasts[4];       // the center and the radius in cells, and the age in ticks
uniform vec4 dust_shapes[8];  // as dust_clouds.hpp describes
uniform vec4 dust_tints[8];

layout(location = 0) out vec4 smoke;
layout(location = 1) out vec4 flame;
layout(location = 2) out vec4 grain;  // noise, for the detail of smoke and flames

// Adds a sample of the last smoke to a weighted sum. Blocked texels add no weight, so that walls do not absorb
// smoke.
void gather(vec2 place, float weight, inout vec4 sum, inout float weights) {
    vec2 at = place * to_last.xy + to_last.zw;
    sum += textureLod(last_smoke, at, 0.0) * weight;
    weights += weight * (1.0 - textureLod(last_flame, at, 0.0).a);
}

void main() {
    vec4 gas = vec4(0.0);
    vec3 fire = vec3(0.0);
    float blocked = 0.0;
    for (int corner = 0; corner < 4; ++corner) {
        ivec2 texel = ivec2(gl_FragCoord.xy) * 2 + ivec2(corner & 1, corner >> 1);
        Look look = look_at(colors, texel);
        if (look.kind == kind_gas) gas += vec4(look.color, 1.0) * look.cover;
        if (look.kind == kind_flame) fire = max(fire, mix(look.color, vec3(brightest(look.color)), 0.09) * look.cover);
        if (look.kind >= kind_liquid) blocked = 1.0;
    }
    vec2 cell = cell_of(gl_FragCoord.xy * 2.0);
    vec2 place = gl_FragCoord.xy * 2.0 * texel_size;
    vec2 across = 2.0 * texel_size;
    vec4 eddies = noise(cell / 13.0 + clock * vec2(0.004, 0.021)) - 0.5;
    vec4 flicker = noise(cell / vec2(4.5, 9.0) + clock * vec2(0.01, 0.15));

    // Burning fuel is a source of flame for the air just above it.
    Look fuel = look_at(colors, ivec2(gl_FragCoord.xy) * 2 + ivec2(0, 2 + (int(clock) & 1)));
    if (fuel.burns) fire = max(fire, vec3(1.0, 0.66, 0.25) * (0.35 + 0.65 * flicker.z));

    vec2 wind = velocity_of(textureLod(motion, place, 0.0));
    vec2 per_tick = ticks * texel_size / frame.z;
    // The air over foam is stirred and lifted, which makes its mist billow.
    float lift = smoothstep(0.0, 0.3, textureLod(washes, place + vec2(0.0, across.y * 5.0), 0.0).x) * 0.7;
    vec2 source = place - (wind + eddies.xy * (0.9 + 2.0 * lift) - vec2(0.0, lift)) * per_tick;
    vec4 sum = vec4(0.0);
    float weights = 0.0;
    gather(source, 1.0, sum, weights);
    float spread = min(0.6, 0.22 * ticks);
    gather(source + vec2(across.x, 0.0), spread, sum, weights);
    gather(source - vec2(across.x, 0.0), spread, sum, weights);
    gather(source + vec2(0.0, across.y), spread, sum, weights);
    gather(source - vec2(0.0, across.y), spread, sum, weights);
    smoke = memory * sum / max(weights, 0.3) * pow(0.975, ticks);

    float wanted = min(0.9, 0.35 * pow(gas.a + 0.0001, 0.8));
    smoke += gas / max(gas.a, 0.01) * max(0.0, wanted - smoke.a) * (1.0 - memory * pow(0.55, ticks));

    vec2 rise = vec2((flicker.x - 0.5) * 1.3 + eddies.z * 0.6, -1.5) + wind * 0.5;
    vec3 carried = textureLod(last_flame, (place - rise * per_tick) * to_last.xy + to_last.zw, 0.0).rgb;
    flame = vec4(max(fire, memory * carried * pow(0.86 + 0.13 * flicker.y, ticks) - 0.008 * ticks), 0.0);

    // Dust, and the smoke of a blast outdoors, get into a room only by drifting in.
    bool is_sheltered = is_indoors(textureLod(backdrop, place, 0.0));
    for (int index = 0; index < 4; ++index) {
        vec4 blast = blasts[index];
        if (blast.w > 100.0) break;
        if (is_sheltered && !is_indoors(textureLod(backdrop, (blast.xy - frame.xy) / frame.z * texel_size, 0.0))) continue;
        float inside = 1.0 - smoothstep(0.3, 1.0, length(cell - blast.xy) / (blast.z * (0.6 + 0.6 * eddies.w + blast.w / 150.0) + 0.01));
        float soot = inside * smoothstep(4.0, 14.0, blast.w) * (1.0 - smoothstep(30.0, 100.0, blast.w));
        smoke += vec4(0.27, 0.25, 0.24, 1.0) * max(0.0, soot * 0.8 - smoke.a) * 0.2;
        flame.rgb = max(flame.rgb, vec3(1.0, 0.75, 0.35) * inside * (1.0 - smoothstep(2.0, 12.0, blast.w)));
    }
    for (int index = 0; index < 8; ++index) {
        if (dust_tints[index].a == 0.0 || is_sheltered) break;
        float inside = 1.0 - smoothstep(0.2, 1.0, length((cell - dust_shapes[index].xy) / dust_shapes[index].zw) / (0.95 + 0.9 * eddies.w));
        smoke += vec4(dust_tints[index].rgb, 1.0) * max(0.0, inside * dust_tints[index].a - smoke.a) * 0.45;
    }
    // Mist rises where a sheet of pale liquid lands on a solid, and over thick foam.
    vec4 sheet = textureLod(sheets, place, 0.0);
    float landing = fuel.kind == kind_solid ? smoothstep(0.1, 0.5, sheet.b) : 0.0;
    Look pool = look_at(colors, ivec2(gl_FragCoord.xy) * 2 + ivec2(int(eddies.x * 40.0), 12));
    if (fuel.kind == kind_liquid && is_clear(fuel) && pool.kind >= kind_liquid) landing = smoothstep(0.35, 0.9, textureLod(washes, place + vec2(0.0, across.y * 2.0), 0.0).x);
    smoke += vec4(0.88, 0.96, 1.0, 1.0) * max(0.0, landing * 0.55 - smoke.a) * min(1.0, 0.3 * ticks);
    smoke = smoke.a > 0.0 ? smoke * (1.0 + dither(gl_FragCoord.xy) / max(smoke.a, 0.01)) : smoke;
    grain = vec4(noise(cell / 6.0 + clock * vec2(0.006, 0.03)).xy, noise(cell / vec2(3.2, 8.0) + clock * vec2(0.015, 0.2)).xy);
    if (blocked > 0.0) {
        smoke = vec4(0.0);
        flame = vec4(fire, 1.0);
    }
}
