// Composes the final picture: the backdrop, the colored cells in their light, and smoke and flames over them.
uniform sampler2D colors;
uniform sampler2D motion;
uniform sampler2D smokes;
uniform sampler2D flames;
uniform sampler2D grains;
uniform sampler2D backdrop;
uniform sampler2D light;
uniform sampler2D solid_light;
uniform vec2 light_scale;  // the factor from texels to the light textures' coordinates
uniform vec3 daylight;
// X is the fraction of daylight that reaches matter where no sky is visible, y is the same for the backdrop,
// and z is the brightness of the stars.
uniform vec3 shelter;
uniform vec4 blasts[4];
uniform float flashes;
out vec4 pixel;

// Returns the color of a liquid with its ripples. It also adds the refraction to `seen`, the offset at which
// the backdrop is sampled, and sets the amount of foam.
vec3 shade_liquid(Look own, float exposed, vec4 ripples, vec4 flow, inout vec2 seen, out float foam) {
    float speed = length(velocity_of(flow));
    float clarity = 1.0 - own.cover;
    seen += vec2(0.0, 4.0) + (ripples.zw - 0.5) * (3.0 + 9.0 * min(speed, 1.0));

    float rough = flow.z * smoothstep(0.35, 2.2, speed);
    foam = smoothstep(0.0, 0.25, rough * 0.9 + exposed * 0.25 * min(speed, 1.0) - ripples.y * 1.1) * min(0.85, clarity * 2.2);
    float glint = exposed * smoothstep(0.62, 0.72, ripples.w);
    foam = max(foam, (exposed * 0.3 + glint * 0.6) * (own.glow > 0.0 && !own.burns ? 0.2 : 0.4 + clarity));
    return own.color * (1.0 + (ripples.x - 0.5) * (0.05 + 0.6 * smoothstep(0.03, 1.5, speed)));
}

// Returns the flame at a place, with premultiplied alpha. Noise cuts it into tongues with distinct edges, which
// are white at the core and most saturated at the tips.
vec4 flame_over(vec2 place, vec2 lick) {
    vec3 fed = textureLod(flames, place + vec2(lick.y - 0.5, 0.0) * 1.5 * texel_size, 0.0).rgb;
    float strength = brightest(fed);
    float heat = strength * (0.65 + 0.8 * lick.x);
    vec3 color = pow(fed / max(strength, 0.01) + 0.001, vec3(mix(2.3, 1.15, smoothstep(0.25, 1.15, heat))));
    return vec4(color * (0.55 + 0.6 * heat), 1.0) * smoothstep(0.1, 0.42, heat);
}

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    vec2 place = gl_FragCoord.xy * texel_size;
    vec2 cell = cell_of(gl_FragCoord.xy);

    float flash = 0.0;
    vec2 shove = vec2(0.0);
    for (int index = 0; index < 4; ++index) {
        vec4 blast = blasts[index];
        if (blast.w > 30.0) break;
        float distance = length(cell - blast.xy) + 0.01;
        float ring = max(0.0, 1.0 - abs(distance - blast.z * (0.5 + 0.42 * sqrt(blast.w * 2.0))) / 4.0) * (1.0 - blast.w / 30.0);
        shove -= (cell - blast.xy) / distance * ring * 3.0;
        flash += ring * ring * 0.16 + flashes * exp(-blast.w / 3.5) * blast.z * blast.z / (blast.z * blast.z + distance * distance * 0.5);
    }
    texel += ivec2(shove / frame.z);

    Look own = look_at(colors, texel);
    float exposed = look_at(colors, texel - ivec2(0, 1)).kind < kind_liquid ? 1.0 : 0.0;
    vec4 grain = textureLod(grains, place, 0.0);
    vec2 seen = shove;
    float foam = 0.0;
    float hot = brightest(textureLod(flames, place + vec2(0.0, 14.0) * texel_size / frame.z, 0.0).rgb);
    if (own.kind == kind_liquid) own.color = shade_liquid(own, exposed, grain, textureLod(motion, place, 0.0), seen, foam);
    if (own.kind == kind_solid && own.cover < 1.0) seen += vec2(3.0, 2.0);
    if (own.kind < kind_liquid) seen += (grain.zw - 0.5) * 14.0 * min(hot, 0.5);

    bool is_opaque = own.kind >= kind_liquid && own.cover >= 0.8;
    vec2 light_place = gl_FragCoord.xy * light_scale;
    vec4 nearby = unpacked_light(textureLod(solid_light, light_place, 0.0));
    vec4 around = is_opaque ? nearby : unpacked_light(textureLod(light, light_place, 0.0));
    float sky_seen = daylight_share(nearby.a);
    vec3 lighting = daylight * mix(shelter.x, 1.0, sky_seen) + around.rgb * 1.6 + flash * vec3(1.6, 1.2, 0.7);

    vec3 color = to_linear(textureLod(backdrop, place + seen * texel_size / frame.z, 0.0).rgb);
    color = color * mix(shelter.y, 1.0, daylight_share(nearby.a * 3.0)) + around.rgb * 0.09 + flash * vec3(0.5, 0.38, 0.2);
    vec3 albedo = to_linear(clamp(own.color, 0.0, 1.0));
    if (own.kind == kind_liquid) {
        // Liquid darkens with depth, by more than a solid does.
        vec3 deep = albedo * mix(0.05 + 0.75 * own.cover * own.cover, 1.35, min(1.0, sqrt(nearby.a) * 1.25));
        color = mix(mix(color, deep * lighting, 0.42 + 0.58 * own.cover), (albedo * 0.3 + 0.7) * lighting, foam);
    } else if (own.kind == kind_solid) {
        color = mix(color, (albedo * (1.0 + 0.3 * exposed) + 0.02 * exposed) * lighting, 0.15 + 0.85 * own.cover);
    }
    if (own.kind >= kind_liquid) color = mix(color, albedo, own.burns && own.kind == kind_liquid ? 0.5 : min(1.0, own.glow * 1.7));

    if (own.kind < kind_liquid) {
        vec2 billow = place + (grain.xy - 0.5) * 2.5 * texel_size;
        // Blocked texels hold no smoke, and filtering with them would leave a gap along every wall. The
        // division corrects for that.
        vec4 smoke = textureLod(smokes, billow, 0.0) / max(0.25, 1.0 - textureLod(flames, billow, 0.0).a);
        float shading = clamp(1.0 + (smoke.a - textureLod(smokes, billow - vec2(1.5, 4.0) * texel_size, 0.0).a) * 0.9, 0.7, 1.35);
        float density = min(0.92, (1.0 - exp(-smoke.a * 3.0)) * (0.88 + 0.24 * grain.y));
        vec3 tint = smoke.a > 0.004 ? to_linear(min(smoke.rgb / smoke.a, 1.0)) : albedo;
        // A bubble is too small to show in the smoke texture, so it is drawn from its own cell.
        if (own.kind == kind_gas && smoke.a <= 0.004) density = own.cover * 0.5;
        color = mix(color, (tint * 0.9 + 0.06) * (lighting + around.rgb * 0.3) * shading, density);

        vec2 rising = floor(vec2(cell.x + abs(fract(cell.y / 50.0) - 0.5) * 12.0, cell.y + clock * 0.8) / frame.z) + 0.5;
        vec2 spark = noise(rising + floor(rising.yx / 64.0) * 23.0).xy;
        if (spark.x + spark.y > 1.92 - hot * 0.12 && hot > 0.03) color = vec3(1.0, 0.55, 0.12);
    }
    if (own.kind != kind_solid || own.burns) {
        vec4 flame = flame_over(place, grain.zw);
        color = color * (1.0 - flame.a * 0.97) + flame.rgb;
    }
    // A color that is too bright for one channel spills into the others, as on film.
    color += max(0.0, brightest(color) - 1.0) * 0.2;
    pixel = vec4(to_srgb(color), 1.0);
}
