// Shades liquids. How one looks follows from its opacity, its glow, its spread and its pattern.

float is_air(int across, int down) {
    return kind_at(across, down) < kind_liquid ? 1.0 : 0.0;
}

// Returns the color of a liquid that glows. A thick one has plates of dark crust, which ride on its current.
vec3 molten(vec3 albedo, float ripple, float thickness, float shallowness) {
    float vein = smoothstep(0.14, 0.0, abs(ripple - 0.5));
    vec3 crust = albedo * vec3(0.2, 0.07, 0.1);
    vec3 melt = albedo * vec3(1.0, 1.0 + 1.1 * vein, 1.0 + 2.0 * vein);
    return mix(melt, crust, thickness * smoothstep(0.1, 0.3, abs(ripple - 0.5)) * (0.8 + 0.15 * shallowness));
}

// Returns the color of a liquid metal, which mirrors the sky along its top, and a dark horizon under that.
vec3 mirrored(vec3 albedo, float ripple, float shallowness, float shaft) {
    float sky = smoothstep(0.55, 0.9, shallowness);
    float band = smoothstep(0.0, 0.3, shallowness) * (1.0 - sky);
    return albedo * (0.85 + 1.1 * smoothstep(0.15, 0.55, shaft) + 0.15 * (ripple - 0.5)) * (1.0 - 0.7 * band) + to_linear(horizon) * sky * 0.8;
}

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    vec2 place = gl_FragCoord.xy * texel_size;
    vec2 cell = cell_of(gl_FragCoord.xy);
    Look own = look_at(colors, texel);
    vec4 traits = texelFetch(palette, ivec2(texelFetch(atoms, texel, 0).x, 3), 0);
    int pattern = int(traits.x * 255.0 + 0.5);
    float thickness = smoothstep(0.5, 0.1, traits.y);
    vec4 wash = textureLod(washes, place, 0.0);
    vec4 around = unpacked_light(textureLod(light, place, 0.0));
    vec3 lighting = illumination(around, shelter.x);
    vec3 albedo = to_linear(own.color);

    // The surface includes the cells at the side of a step, so that its line has no gaps.
    float surface = max(is_air(0, -1), 0.8 * max(is_air(-1, -1), is_air(1, -1)));
    float second_row = is_air(0, -2);
    float third_row = is_air(0, -3);
    float shallowness = max(max(surface, 0.8 * second_row), (third_row + is_air(0, -5) + is_air(0, -8) + is_air(0, -12)) * 0.16);

    // Thin layers of a liquid let more of the middle of the spectrum through, so they are greener or yellower.
    // Deep ones are darker and more saturated, as the Beer-Lambert law has it.
    float sky = min(1.0, sqrt(around.a) * 1.2);
    float nearness = min(1.0, 0.8 * sky * sky + 0.25 * shallowness + 0.5 * wash.z * sky * (1.0 - thickness));
    vec3 shallow = vec3(albedo.r, mix(albedo.g, max(albedo.r, albedo.b), 0.42 * (1.0 - own.cover * own.cover)), albedo.b) * vec3(1.0, 1.0, 0.8);
    vec3 body = mix(albedo * (0.06 + 0.6 * own.cover * own.cover + 0.12 * albedo), shallow, nearness) * (0.9 + 0.2 * wash.w);
    // Light that enters a thick liquid is scattered in it, so that it glows in folds.
    body += albedo * thickness * (0.55 * shallowness + 0.5 * smoothstep(0.1, 0.6, wash.z));
    if (pattern == pattern_metal) body = mirrored(albedo, wash.w, shallowness, wash.z);
    // A film of oil has the colors of interference.
    if (pattern == pattern_sheen) body += (0.5 + 0.5 * cos(cell.x * 0.16 + wash.w * 3.0 + shallowness * 5.0 + vec3(0.0, 2.1, 4.2))) * 0.2 * shallowness * shallowness;

    vec2 refraction = vec2(sin(cell.y * 0.55 + clock * 0.07) * 1.6, 3.0) + (wash.w - 0.5) * 4.0;
    vec3 seen = behind(refraction, around, 0.0) * sqrt(albedo) * (0.3 + 0.9 * sky);
    vec3 color = mix(seen, body * lighting, 0.4 + 0.6 * own.cover);

    // A thin liquid has a bright line for its surface, and a thick one has a gloss just under it.
    vec3 pale = mix(sqrt(albedo), vec3(0.85, 0.97, 1.0), 0.75 - 0.6 * own.cover * own.cover) * lighting;
    float gloss = thickness * third_row * (1.0 - second_row) * (0.25 + wash.z);
    color = mix(color, pale, min(1.0, surface * (0.72 + 0.4 * wash.z) * (1.0 - 0.7 * thickness) + gloss));
    float froth = (1.0 - thickness) * min(1.0, 2.4 * (1.0 - own.cover));
    // Fine bubbles brighten the liquid's own color, and thick foam is white.
    color = mix(color, shallow * lighting * 1.2, froth * 0.8 * wash.x);
    color = mix(color, pale, froth * 0.7 * smoothstep(0.0, 0.2, wash.x * 1.05 - wash.w - 0.08));
    color = mix(color, with_sheet(color, place, lighting, wash.w), 0.55);

    vec3 glowing = own.glow > 0.5 && !own.burns ? molten(albedo, wash.w, thickness, shallowness) : albedo;
    color = mix(color, glowing, own.burns ? 0.5 : min(1.0, own.glow * 1.7));
    pixel = exposed(with_flames(color, place, texelFetch(grains, texel / 2, 0).zw));
}
