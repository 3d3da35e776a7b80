// Draws a view mode: the ramp's color where a cell has a value, and elsewhere the world in dim gray.
uniform sampler2D colors;
uniform usampler2D field;
out vec4 pixel;

void main() {
    uint value = texelFetch(field, ivec2(gl_FragCoord.xy), 0).x;
    float gray = 0.06 + 0.3 * dot(texelFetch(colors, ivec2(gl_FragCoord.xy), 0).rgb, vec3(0.3, 0.55, 0.15));
    pixel = vec4(value == 0u ? vec3(gray) : texelFetch(palette, ivec2(value, 2), 0).rgb, 1.0);
}
