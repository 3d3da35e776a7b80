// Converts the atom texture to colors, with one pixel for each texel.
uniform usampler2D atoms;
out vec4 pixel;

void main() {
    pixel = packed_look(look_of(texelFetch(atoms, ivec2(gl_FragCoord.xy), 0)));
}
