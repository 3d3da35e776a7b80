// Colors the cells, a pixel each.
uniform usampler2D atoms;
out vec4 pixel;

void main() {
    Look look = look_of(texelFetch(atoms, ivec2(gl_FragCoord.xy), 0));
    // Gas is stored times its cover, so that it can be blurred.
    pixel = vec4(look.color * min(1.0, look.band / gas_band), look.band);
}
