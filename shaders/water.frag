// Advances the marks that liquid makes by one step, with a texel for each 2 x 2 cells.
uniform sampler2D colors;
uniform sampler2D motion;
uniform sampler2D sheets;
uniform sampler2D last_wash;

// X is the foam in liquid, and y is how wet a surface is. Z is the rippling light: caustics on a bed, and shafts
// in the liquid. W is noise that moves with the current.
out vec4 wash;

const float ticks_to_dry = 300.0;

// Returns noise that moves with the current, as in a flow map. Two copies are cross-faded half a period apart,
// and each is reset while its weight is zero.
float drifting(vec2 cell, vec2 velocity, float size) {
    const float period = 16.0;
    float phase = fract(clock / period);
    vec2 trail = velocity / max(length(velocity), 0.4) * size * 0.6;
    vec2 first = cell - velocity * period * (phase - 0.5);
    vec2 second = cell - velocity * period * (fract(phase + 0.5) - 0.5) + 97.0 * min(1.0, floor(length(velocity) * 40.0));
    // The noise is smeared along the current, into streaks.
    float sum = 0.0;
    for (float along = -1.0; along < 2.0; along += 2.0)
        sum += mix(noise((first + trail * along) / size).x, noise((second + trail * along) / size).x, abs(2.0 * phase - 1.0));
    return clamp(sum * 0.75 - 0.25, 0.0, 1.0);
}

vec4 last_at(vec2 place) {
    return memory * textureLod(last_wash, place * to_last.xy + to_last.zw, 0.0);
}

bool is_wetting(Look look) {
    return look.kind == kind_liquid && look.glow < 0.5 && look.cover < 1.0;
}

void main() {
    ivec2 corner = ivec2(gl_FragCoord.xy) * 2;
    vec2 cell = cell_of(gl_FragCoord.xy * 2.0);
    vec2 place = gl_FragCoord.xy * 2.0 * texel_size;
    Look own = look_at(colors, corner + ivec2(1, 1));
    Look other = look_at(colors, corner);
    bool is_liquid = own.kind == kind_liquid || other.kind == kind_liquid;
    vec4 flow = textureLod(motion, place, 0.0);
    vec2 velocity = velocity_of(flow);

    // Foam forms where fast liquid meets air, and under a sheet that falls in. It spreads and rises as it is carried along.
    float plunging = textureLod(sheets, place - vec2(0.0, 3.0) * texel_size, 0.0).a;
    float churned = flow.z * smoothstep(0.8, 3.0, length(velocity)) + smoothstep(0.08, 0.4, plunging);
    vec4 chance = noise(gl_FragCoord.xy + floor(clock) * vec2(31.0, 11.0));
    vec2 drift = velocity + (chance.yz - 0.5) * vec2(2.2, 1.0) - vec2(0.0, 0.1);
    float carried = last_at(place - drift * ticks * texel_size / frame.z).x;
    float foam = max(carried * pow(is_liquid ? 0.992 : 0.93, ticks) - 0.002 * ticks, is_liquid ? min(1.0, churned) : 0.0);

    // Liquid soaks a few cells into what it touches. One neighbor is tried in each step.
    float turn = floor(chance.x * 4.0) * 1.5708;
    ivec2 way = ivec2(round(vec2(cos(turn), sin(turn))));
    bool is_touched = own.kind == kind_solid && is_wetting(look_at(colors, corner + (way * 5 + 1) / 2));
    float wet = last_at(place).y - ticks / ticks_to_dry + dither(gl_FragCoord.xy);
    if (own.kind == kind_solid) wet = max(wet, last_at(place + vec2(way) * 2.0 * texel_size).y - 0.3);
    if (is_wetting(own) || is_wetting(other) || is_touched) wet = 1.0;

    // Caustics are the lines along which two drifting noises are equal.
    vec4 first = noise(cell / vec2(9.0, 12.0) + clock * vec2(0.011, 0.004));
    vec4 second = noise(cell / vec2(7.0, 10.0) + 31.0 - clock * vec2(0.009, 0.006));
    float caustic = smoothstep(0.2, 0.0, abs(first.x - second.x));
    float submerged = is_wetting(look_at(colors, corner - ivec2(0, 3))) && is_wetting(look_at(colors, corner - ivec2(0, 9))) ? 1.0 : 0.0;
    float slant = cell.x - 0.45 * cell.y;
    float shaft = noise(vec2(slant / 9.0 + clock * 0.008, 3.5)).y * noise(vec2(slant / 5.0 - clock * 0.012, 17.5)).z;
    wash = vec4(foam, wet, own.kind == kind_solid ? caustic * submerged : shaft,
                drifting(cell, velocity / max(1.0, length(velocity) * 0.6), own.glow > 0.5 ? 6.0 : 2.6));
}
