// Colors the cells, a pixel each, over the backdrop.
uniform usampler2D atoms;
uniform vec2 height_range;  // of the texture's first row and of each further one, as shares of the world

out vec4 pixel;

void main() {
    vec4 color = atom_color(texelFetch(atoms, ivec2(gl_FragCoord.xy), 0));
    float height = height_range.x + gl_FragCoord.y * height_range.y;
    vec3 backdrop = mix(vec3(0.055, 0.067, 0.098), vec3(0.098, 0.106, 0.137), height);
    pixel = vec4(mix(backdrop, color.rgb, color.a), 1.0);
}
