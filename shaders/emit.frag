// For each 4 x 4 cells: the light that they give, and how open they are to the air.
uniform usampler2D atoms;
out vec4 pixel;

vec4 emission(ivec2 offset) {
    Look look = look_of(texelFetch(atoms, min(ivec2(gl_FragCoord.xy) * 4 + offset, textureSize(atoms, 0) - 1), 0));
    return vec4(to_linear(look.color) * look.glow, step(look.band, gas_band + 0.01));
}

void main() {
    // One in each row and each column, so that no thin wire is missed.
    pixel = (emission(ivec2(1, 0)) + emission(ivec2(3, 1)) + emission(ivec2(0, 2)) + emission(ivec2(2, 3))) / 4.0;
}
