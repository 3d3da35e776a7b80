// Shades the air: the backdrop, and over it sheets of falling liquid, smoke, sparks and flames.

void main() {
    vec2 place = gl_FragCoord.xy * texel_size;
    vec2 cell = cell_of(gl_FragCoord.xy);
    Look own = look_at(colors, ivec2(gl_FragCoord.xy));
    vec4 grain = textureLod(grains, place, 0.0);
    float hot = brightest(textureLod(flames, place + vec2(0.0, 14.0) * texel_size / frame.z, 0.0).rgb);

    // The light is read a little away from a solid, where the texture has the light of the solid's other side.
    vec2 away = vec2(int(kind_at(-1, 0) == kind_solid) - int(kind_at(1, 0) == kind_solid),
                     int(kind_at(0, -1) == kind_solid) - int(kind_at(0, 1) == kind_solid));
    vec4 around = unpacked_light(textureLod(light, place + away * 1.5 * texel_size, 0.0));
    vec3 lighting = illumination(around, shelter.x);
    vec3 color = behind((grain.zw - 0.5) * 10.0 * min(hot, 0.5), around, texelFetch(washes, ivec2(gl_FragCoord.xy) / 2, 0).y);
    color = with_sheet(color, place, lighting, falling_streak(cell));

    vec2 billow = place + (grain.xy - 0.5) * 2.5 * texel_size;
    // Blocked texels hold no smoke, and filtering with them would leave a gap along every wall. The division
    // corrects for that.
    vec4 smoke = textureLod(smokes, billow, 0.0) / max(0.25, 1.0 - textureLod(flames, billow, 0.0).a);
    float shading = clamp(1.0 + (smoke.a - textureLod(smokes, billow - vec2(1.5, 4.0) * texel_size, 0.0).a) * 0.9, 0.7, 1.35);
    float density = min(0.92, (1.0 - exp(-smoke.a * 3.0)) * (0.88 + 0.24 * grain.y));
    vec3 tint = to_linear(min(smoke.a > 0.004 ? smoke.rgb / smoke.a : own.color, 1.0));
    // A lone atom or a bubble would only be a smudge in the smoke texture, so it is drawn from its own cell.
    float thickness = smoothstep(0.03, 0.2, smoke.a);
    density = mix(own.kind == kind_gas ? own.cover * 0.5 : 0.0, density, thickness);
    color = mix(color, (tint * 0.9 + 0.03) * (illumination(vec4(0.0, 0.0, 0.0, around.a), shelter.x) + around.rgb * 2.0) * shading, density);

    vec2 rising = floor(vec2(cell.x + abs(fract(cell.y / 50.0) - 0.5) * 12.0, cell.y + clock * 0.8) / frame.z);
    vec2 spark = texelFetch(randoms, ivec2(rising + floor(rising.yx / 64.0) * 23.0) & 63, 0).xy;
    if (spark.x + spark.y > 1.92 - hot * 0.12 && hot > 0.03) color = vec3(1.0, 0.55, 0.12);
    pixel = exposed(with_flames(color, place, grain.zw));
}
