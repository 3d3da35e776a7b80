// Lays the colored cells over the backdrop, with effects off.
uniform sampler2D colors;
uniform vec2 height_range;  // as in lit.frag
out vec4 pixel;

void main() {
    vec4 own = texelFetch(colors, ivec2(gl_FragCoord.xy), 0);
    float cover = cover_of(own.a);
    vec3 sky = backdrop(height_range.x + gl_FragCoord.y * height_range.y);
    pixel = vec4(own.a <= gas_band + 0.01 ? sky * (1.0 - cover) + own.rgb : mix(sky, own.rgb, 0.5 + 0.5 * cover), 1.0);
}
