// Shades solids and grains, as if they stood out from the picture in a light from the upper left.

float is_open(int across, int down) {
    return kind_at(across, down) == kind_solid ? 0.0 : 1.0;
}

void main() {
    vec2 place = gl_FragCoord.xy * texel_size;
    Look own = look_at(colors, ivec2(gl_FragCoord.xy));
    vec4 around = unpacked_light(textureLod(solid_light, gl_FragCoord.xy * light_scale, 0.0));
    vec4 wash = textureLod(washes, place, 0.0);

    float top = is_open(0, -1);
    float bottom = is_open(0, 1);
    float left = is_open(-1, 0);
    float right = is_open(1, 0);
    float relief = (1.0 + 0.42 * top + 0.12 * is_open(0, -2) + 0.14 * left) * (1.0 - 0.42 * bottom * (1.0 - 0.5 * top)) * (1.0 - 0.24 * right) *
                   (1.0 - 0.16 * is_open(1, 2));
    // A lone grain or a thread has no face to be lit or shaded.
    relief = mix(relief, 1.1, 0.75 * max(left * right, top * bottom));
    float wet = smoothstep(0.0, 0.5, wash.y);
    vec3 albedo = to_linear(own.color);
    // A wet surface is darker and more saturated.
    vec3 surface = mix(albedo, albedo * (0.42 + 0.5 * albedo), wet) * relief + 0.02 * top;
    vec3 caustics = daylight * vec3(0.55, 1.0, 1.1) * wash.z * 1.6 * smoothstep(0.0, 0.3, sqrt(around.a));
    vec3 color = surface * (illumination(around, shelter.x) + caustics);

    // Glass is most visible at its edges.
    float cover = min(1.0, 0.15 + 0.85 * own.cover + 0.3 * max(max(top, bottom), max(left, right)));
    color = mix(behind(vec2(3.0, 2.0), around, 0.0), color, cover);
    color = mix(color, albedo, min(1.0, own.glow * 1.7));
    pixel = exposed(own.burns ? with_flames(color, place, texelFetch(grains, ivec2(gl_FragCoord.xy) / 2, 0).zw) : color);
}
