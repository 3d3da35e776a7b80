// Converts the atom texture to colors, with one pixel for each texel.
uniform usampler2D atoms;
out vec4 pixel;

// The depth marks the kind of matter. A pass is drawn at the depth of liquid, and picks a kind by its depth test.
float depth_of(int kind) {
    return kind == kind_solid ? 1.0 : kind == kind_liquid ? 0.25 : 0.0;
}

void main() {
    Look look = look_of(texelFetch(atoms, ivec2(gl_FragCoord.xy), 0));
    pixel = packed_look(look);
    gl_FragDepth = depth_of(look.kind);
}
