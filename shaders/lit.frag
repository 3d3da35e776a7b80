// Lays the colored cells over the backdrop, with soft gas, deep liquid, and light.
uniform sampler2D colors;
uniform sampler2D light;
uniform vec2 texel_size;
uniform vec2 height_range;  // of the texture's first row and of each further one, as shares of the world
out vec4 pixel;

// A neighbor's color, if that is gas or air.
vec4 gas_in(vec4 neighbor, vec4 fallback) {
    return neighbor.a <= gas_band + 0.01 ? neighbor : fallback;
}

void main() {
    ivec2 cell = ivec2(gl_FragCoord.xy);
    vec4 own = texelFetch(colors, cell, 0);
    vec4 upper = texelFetch(colors, ivec2(cell.x, max(cell.y - 1, 0)), 0);
    vec4 around = texture(light, gl_FragCoord.xy * texel_size);
    vec3 color = backdrop(height_range.x + gl_FragCoord.y * height_range.y);

    float exposed = step(upper.a, gas_band + 0.01);
    float openness = min(1.0, around.a * 2.2);
    float lit = 0.05;
    if (own.a <= gas_band + 0.01) {
        vec4 left = texelFetch(colors, ivec2(max(cell.x - 1, 0), cell.y), 0);
        vec4 right = texelFetch(colors, ivec2(min(cell.x + 1, textureSize(colors, 0).x - 1), cell.y), 0);
        vec4 lower = texelFetch(colors, ivec2(cell.x, min(cell.y + 1, textureSize(colors, 0).y - 1)), 0);
        // More up and down than sideways, which draws flames out into tongues.
        vec4 gas = own * 0.3 + (gas_in(upper, own) + gas_in(lower, own)) * 0.22 + (gas_in(left, own) + gas_in(right, own)) * 0.13;
        // Bright gas is flame, which adds more than it hides.
        color = color * (1.0 - gas.a / gas_band) + gas.rgb * (1.0 + 0.5 * smoothstep(0.3, 0.8, gas.r + gas.b * 0.3));
    } else if (own.a < liquid_band) {
        float cover = cover_of(own.a);
        float clarity = 1.0 - cover;
        vec3 deep = own.rgb * mix(1.0 - 0.9 * clarity, 1.0 + 0.3 * clarity, openness);
        color = mix(mix(color, deep, 0.5 + 0.5 * cover), own.rgb * 0.85 + 0.3, exposed * 0.75);
        lit = 0.35;
    } else {
        color = mix(color, own.rgb * (0.74 + 0.26 * openness + 0.16 * exposed), cover_of(own.a));
        lit = 1.0;
    }
    vec3 linear = to_linear(color);
    pixel = vec4(to_srgb(linear + around.rgb * (0.2 + 1.7 * lit * linear)), 1.0);
}
